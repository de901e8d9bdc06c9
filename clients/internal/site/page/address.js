// The page's whole state, which lives in its address after the #.

/** @import {Greeting, Setup} from './protocol.js' */

const blank = Object.freeze({
  /** The tab, and what is open. The reader of a link to a recording or a folder must open that too. */
  tab: '', scenario: '', recording: '', folder: '',
  /** As on the command line. `model=all` is side by side. */
  model: '', preset: '', seed: '',
  /** @type {string[]} PATH=VALUE, as for --set. It may repeat, and a later one wins. */
  set: [],
  /** The playhead in milliseconds, when it is paused, and the speed. */
  at: '', speed: '',
  /** What is on show. */
  sides: '', show: '', panel: '', attack: '', present: '', theme: '',
  /** How many seconds of a large match are played. */
  upto: '',
  /** The choices of the tabs Play and Sweep. */
  seat: '', vary: '', matches: '', slice: '',
  /** @type {string | null} The scenario as it has been edited. */
  text: null,
});

/** @typedef {Omit<{[Key in keyof typeof blank]: string}, 'set' | 'text'> & {set: string[], text: string | null}} State */

/** What belongs to one scenario, and is cleared when another is chosen. */
export const freshMatch = Object.freeze({
  recording: '', folder: '', preset: '', seed: '', set: [], text: null, at: '', speed: '', sides: '', upto: '', attack: '', seat: '', vary: '', slice: '',
});

/** @param {string} fragment @returns {State} */
function parse(fragment) {
  const given = new URLSearchParams(fragment);
  const known = Object.keys(blank).filter(key => given.has(key)).map(key => [key, given.get(key)]);
  return { ...blank, ...Object.fromEntries(known), set: given.getAll('set') };
}

/** @param {State} state */
function format(state) {
  const pairs = Object.entries(state).flatMap(([key, value]) =>
    value === null || value === '' && key !== 'text' ? [] : [value].flat().map(one => [key, one]));
  return '#' + new URLSearchParams(pairs).toString().replace(/%(2C|2F|3A|3D)/g, decodeURIComponent);
}

/** @param {string} set */
export const pathOf = set => set.split('=')[0];

/** Returns the two seats that the address names, or null unless both screens can be had. @param {State} state @param {Setup} setup */
export function sidesOf(state, { players }) {
  const seats = state.sides.split(',').map(Number);
  return seats.length === 2 && seats[0] !== seats[1] && seats.every(seat => players[seat] && !players[seat].missing) ? seats : null;
}

/** Whether the engine has a scenario of that name. @param {Greeting} greeting @param {string} scenario */
export const isListed = ({ groups }, scenario) => groups.some(group => group.scenarios.includes(scenario));

export class Address {
  /** @type {unknown} */
  #gesture = null;
  #timer = 0;

  /** @param {string} start the state if the address has none @param {() => void} onChange */
  constructor(start, onChange) {
    this.onChange = onChange;
    const read = () => parse(location.hash.slice(1) || start);
    this.state = read();
    this.#flush();
    addEventListener('popstate', () => {
      clearTimeout(this.#timer);
      [this.state, this.#gesture, this.#timer] = [read(), null, 0];
      onChange();
    });
    for (const ending of ['pointerdown', 'focusout']) addEventListener(ending, () => { this.#gesture = null; }, true);
  }

  /**
   * Makes a change that Back undoes.
   * @param {Partial<State>} changes
   * @param {unknown} [gesture] Changes in a row with the same one, such as those of a drag, are one step.
   */
  go(changes, gesture = null) {
    if (gesture !== null && gesture === this.#gesture) return this.amend(changes);
    const before = this.link();
    [this.state, this.#gesture] = [{ ...this.state, ...changes }, gesture];
    if (!before.endsWith(format(this.state))) history.pushState(null, '', format(this.state));
    this.onChange();
  }

  /** Makes a change that is no step of its own. @param {Partial<State>} changes */
  amend(changes) {
    this.state = { ...this.state, ...changes };
    // Safari allows 100 changes of address in 30 s.
    this.#timer ||= setTimeout(() => this.#flush(), 320);
    this.onChange();
  }

  /**
   * Changes one value of the scenario.
   * @param {string} path
   * @param {string} value
   * @param {string[]} [outdated] other paths that it replaces
   */
  set(path, value, outdated = []) {
    const kept = this.state.set.filter(set => ![path, ...outdated].includes(pathOf(set)));
    this.go({ set: [...kept, `${path}=${value}`], attack: '' }, path);
  }

  /** Returns the whole address, up to date. */
  link() {
    this.#flush();
    return location.href;
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (location.hash !== format(this.state)) history.replaceState(null, '', format(this.state));
  }
}
