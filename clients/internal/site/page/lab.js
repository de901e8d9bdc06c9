// What the parts of the page share.

/** @import {Address, State} from './address.js' */
/** @import {Engine} from './engine.js' */
/** @import {Greeting, Methods, Request, Setup} from './protocol.js' */

/**
 * @typedef {object} Lab
 * @property {Engine<Methods>} engine
 * @property {Address} address
 * @property {Greeting} greeting
 * @property {(error: unknown) => void} report tells the user what went wrong
 * @property {(note: string) => void} tell is for what is no error
 */

/** @typedef {{state: State, setup: Setup, request: Request}} Match A state that can be played, with the engine's account of it. */

/**
 * @typedef {object} Tab
 * @property {(match: Match) => Promise<void>} show is called for each new state, one at a time
 * @property {() => void} hide
 * @property {() => void} forget is called when the engine has lost what it held
 * @property {() => {command: string, needsFile: boolean}} repeat gives the command with the same result, or an empty one
 */

export {};
