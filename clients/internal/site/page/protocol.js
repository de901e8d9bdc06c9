// The engine's methods, as package session has them. Only tsc reads this file. Times are in milliseconds.

/**
 * @typedef {object} Request The part of an address that decides a match.
 * @property {string} scenario
 * @property {string | null} text
 * @property {string} preset
 * @property {string[]} sets
 * @property {string} seed
 * @property {string[]} models
 * @property {string} recording
 * @property {number[]} [sides] of a large match, whose screens to record
 * @property {number} [upTo] of a large match, how much to play
 */

/** @typedef {{name: string, summary: string}} Named */
/** @typedef {{program: string, address: string, groups: {name: string, scenarios: string[]}[], presets: Named[], profiles: string[], models: string[], sweep: Plot | null}} Greeting */
/** @typedef {{name: string, colour: string, ping: number, jitter: number, loss: number, trace: string, missing: boolean}} Player */
/** @typedef {{name: string, help: string, value: string, allowed: string, switch: boolean, choices: string[]}} Setting */
/** @typedef {Named & {settings: Setting[]}} Model */

/**
 * @typedef {object} Setup With a problem, only the text and the file are set.
 * @property {string} name
 * @property {string} lesson
 * @property {string} text
 * @property {string} file
 * @property {Player[]} players
 * @property {{between: [number, number], ping: number}[]} paths
 * @property {Model[]} models
 * @property {string} withBots
 * @property {boolean} large
 * @property {number[] | null} crowd the two seats to start with, if there are too many to show
 * @property {Named} taught the lesson that explains it, with its title
 * @property {string} problem
 */

/** @typedef {{model: string, hash: string, players: string[], rows: string[][], note: string}} Result */
/** @typedef {{arguments: string, needsFile: boolean}} Repeatable */

/**
 * @typedef {object} Tapes
 * @property {string[]} models
 * @property {number} length
 * @property {number} fullLength
 * @property {number} frameRate
 * @property {number} poster
 * @property {number} aspect
 * @property {[number, number]} sides
 * @property {number[][]} presses
 * @property {string[]} signs
 * @property {Result[]} results
 */
/** @typedef {Tapes & Repeatable} Watched */

/** @typedef {{width: number, height: number, zoom: number}} Canvas */
/** @typedef {{kind: string, tape?: number, viewer?: number, ghosts?: boolean, index?: number, at?: number}} Subject */
/** @typedef {Subject & {canvas: Canvas}} Part */
/** @typedef {[kind: 'text', colour: number, x: number, y: number, width: number, size: number, weight: number, halo: number, text: string]} TextItem */
/** @typedef {[kind: 'clip' | 'rect' | 'disc' | 'hatch' | 'ring' | 'line' | 'polygon', colour: number, ...numbers: number[]]} ShapeItem */
/** @typedef {{x: number, y: number, attack: number}} Spot */
/** @typedef {{items: (TextItem | ShapeItem)[], title?: string, note?: string, alt?: string, spots?: Spot[]}} Picture */
/** @typedef {{lead: string, rest: string, attack: number, noun: string}} Caption */
/** @typedef {{verdict: string, reason: string, pressed: number, witnesses: {viewer: number, role: string, saw: string, at: number}[]}} Testimony */

/** @typedef {{key: string, does: string}} Control */
/** @typedef {{help: Control[], ways: Control[], buttons: Control[], steer: string, shoot: string, pointed: boolean}} Controls */
/** @typedef {{keys: string[], held: string[], x: number, y: number, clicked: boolean, holding: boolean, rightClicked: boolean}} Input */

/** @typedef {{path: string, title: string, values: string[], labels: string[], places: number[]}} Axis */
/** @typedef {{mean: number, low: number, high: number, n: number}} Estimate */
/** @typedef {{title: string, unit: string, even: number | null, estimates: (Estimate | null)[][], findings: string[]}} Panel */
/** @typedef {{name: string, text: string, models: string[], axes: Axis[], panels: Panel[], firstSeed: string, done: number, total: number, failures: number}} Plot */
/** @typedef {{name: string, data: string}} Upload The data are in base64. */

/**
 * @typedef {object} Methods Each has its parameters, and then its result.
 * @property {[{}, Greeting]} hello
 * @property {[Request, Setup]} describe
 * @property {[Request, Watched]} watch
 * @property {[{at: number, sides: number[], presenting: boolean, parts: Part[]}, {pictures: Picture[], captions: Caption[]}]} frame
 * @property {[{tape: number, attack: number}, Testimony]} testimony
 * @property {[Request & {seat: number}, {controls: Controls, aspect: number, length: number}]} play
 * @property {[{running: boolean, input: Input, parts: Part[]}, {pictures: Picture[], at: number, score: string, over: boolean}]} playFrame
 * @property {[Request & {seat: number}, {}]} relink
 * @property {[{}, {result: Result, recording: string}]} finish
 * @property {[Request & {vary: string, matches: number}, Repeatable]} sweep
 * @property {[{}, Plot]} sweepOn
 * @property {[Upload, {kind: 'scenario' | 'recording' | 'log', value: string, note: string}]} openFile
 * @property {[Upload[], Plot]} openSweep
 * @property {[{format: string, at: number, until: number, speed: number, presenting: boolean}, string]} save
 */

export {};
