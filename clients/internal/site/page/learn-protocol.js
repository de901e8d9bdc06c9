// The engine's methods for lessons, as packages lesson and session have them. Only tsc reads this file.

/** @import {Methods as LabMethods} from './protocol.js' */

/** @typedef {{kind: string, text?: string, children?: Prose[]}} Prose */
/** @typedef {{name: string, heading: Prose[], body: Prose[], answers?: {words: Prose[], right: boolean}[]}} Section */
/** @typedef {{language: string, chapter: string, title: string, labels: Record<string, string>, intro: Prose[], sections: Section[]}} Text */
/** @typedef {{name: string, choices: {name: string}[], start: string, slider: boolean, unit: string}} Control */
/** @typedef {{name: string, kind: 'mistake' | 'cure' | 'note', at: number}} Outcome */
/** @typedef {{name: string, files: Record<string, string> | null, seed: number, controls: Control[], from: number, at: number, speed: number, texts: Text[]}} Lesson */
/** @typedef {{kind: string, viewer: number, index: number, name: string}} LessonPart */

/**
 * @typedef {object} Taught
 * @property {{scenario: string, model: string, sets: string[]}} match
 * @property {number} length
 * @property {number} aspect
 * @property {number[]} sides
 * @property {{name: string, colour: string}[]} players
 * @property {LessonPart[]} parts
 * @property {Outcome[]} told
 * @property {Record<string, string>} figures
 * @property {string} command
 * @property {string} file
 */

/** @typedef {Pick<LabMethods, 'frame'> & {lessons: [{}, Lesson[]], teach: [{name: string, chosen: Record<string, string>}, Taught]}} Methods */

export {};
