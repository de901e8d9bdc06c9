// The room's methods, as package lobby has them. Only tsc reads this file. Times are in milliseconds.

/** @import {Engine} from './engine.js' */
/** @import {Canvas, Controls, Input, Named, Picture} from './protocol.js' */

/** @typedef {{link: string, code: string, local: boolean}} Invite The code is a PNG in base64. */
/** @typedef {{invites: Invite[], models: Named[], seats: number, bots: boolean, aspect: number}} Hosting */
/** @typedef {{name: string, key: string}} Claim */
/** @typedef {{ping: number, jitter: number, loss: number}} Link */
/** @typedef {{meanPing: number, played: number, attacks: number, hits: number, dealt: number, taken: number}} Tally */
/** @typedef {{seat: number, name: string, colour: string, bot: boolean, presence: 'joining' | 'playing' | 'away', delay: number} & Link & Tally} Row */
/** @typedef {{model: string, rows: Row[]}} Board */
/** @typedef {{board: Board, earlier: Board[], trouble: string}} Score */

/**
 * @typedef {object} RoomMethods Each has its parameters, and then its result.
 * @property {[{}, {scenario: string, hosting?: Hosting}]} hello
 * @property {[{}, Score]} score
 * @property {[Claim, {claim: Claim, seat: number, colour: string, controls: Controls, aspect: number}]} join
 * @property {[{input: Input, canvas: Canvas, delay: number}, {picture: Picture | null}]} play
 * @property {[{}, {}]} leave
 * @property {[{viewer: number, canvas: Canvas}[], Picture[]]} screens
 * @property {[string, {}]} setModel
 * @property {[{seat: number} & Partial<Link>, {}]} setLink
 * @property {[{}, {}]} addBot
 * @property {[number, {}]} remove
 */

/** @typedef {{engine: Engine<RoomMethods>, report: (error: unknown) => void, refresh: () => Promise<void>}} Room What both kinds of page work with. */

export {};
