// The one clock that the screens and the diagram show, and its controls.

/** @import {Address, State} from './address.js' */
/** @import {Watched} from './protocol.js' */
import { clamp, find, timeText, write } from './dom.js';

const speeds = [0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8];

/** A match under this length is one incident, and loops in slow motion. */
const shortMatch = 5000;

export class Playhead {
  at = 0;
  speed = 1;
  playing = false;
  #length = 0;
  #frame = 1;
  #moved = 0;
  /** The `at` of the address as it was last seen, so that only a change to it moves the playhead. */
  #stated = '';
  #toggle = find('button', 'toggle');
  #scrubber = find('input', 'scrubber');
  #speeds = find('select', 'speed');
  #clock = find('span', 'clock');

  /** @param {Address} address @param {() => void} redraw */
  constructor(address, redraw) {
    this.address = address;
    this.redraw = redraw;
    this.#speeds.append(...speeds.map(speed => new Option(`${speed}×`, String(speed))));
    this.#speeds.onchange = () => address.amend({ speed: this.#speeds.value });
    this.#toggle.onclick = () => this.toggle();
    this.#scrubber.oninput = () => this.pauseAt(this.#scrubber.valueAsNumber * this.#frame);
    find('button', 'step-back').onclick = () => this.step(-1);
    find('button', 'step-on').onclick = () => this.step(1);
  }

  /** @param {State} state @param {Watched} watched @param {boolean} another whether it is another scenario than before */
  show(state, watched, another) {
    [this.#length, this.#frame] = [Math.floor(watched.length), 1000 / watched.frameRate];
    this.#scrubber.max = String(Math.ceil(this.#length / this.#frame));
    this.speed = speeds.find(speed => speed === Number(state.speed)) ?? (this.#length < shortMatch ? 0.25 : 1);
    this.#speeds.value = String(this.speed);
    if (another || state.at !== this.#stated) this.#setPlaying(false);
    if (!this.playing) this.at = state.at ? Number(state.at) || 0 : state.present ? 0 : Math.ceil(watched.poster);
    [this.at, this.#stated] = [clamp(this.at, 0, this.#length), state.at];
  }

  /** Where playing begins. A poster's moment was not chosen by the user. */
  start() {
    return !this.#stated || this.at >= this.#length ? 0 : this.at;
  }

  toggle() {
    if (this.playing) return this.pauseAt(this.at);
    [this.at, this.#moved] = [this.start(), performance.now()];
    this.#setPlaying(true);
    this.redraw();
  }

  /** @param {number} at */
  pauseAt(at) {
    this.#setPlaying(false);
    this.at = clamp(Math.ceil(at - 1e-6), 0, this.#length);
    this.#stated = String(this.at);
    this.address.amend({ at: this.#stated });
  }

  /** Stops without a word to the address, which may be another tab's by now. */
  halt() {
    this.#setPlaying(false);
  }

  /** @param {number} frames */
  step(frames) {
    this.pauseAt((Math.floor(this.at / this.#frame + 1e-6) + frames) * this.#frame);
  }

  /** Moves on by the time since the last call, and shows the result. */
  advance() {
    const now = performance.now(), longestGap = 250;
    if (this.playing) {
      this.at += Math.min(now - this.#moved, longestGap) * this.speed;
      if (this.at < this.#length) this.redraw();
      else if (this.#length < shortMatch && !this.address.state.present) {
        this.at = 0;
        this.redraw();
      } else this.pauseAt(this.#length);
    }
    this.#moved = now;
    this.#scrubber.valueAsNumber = Math.floor(this.at / this.#frame + 1e-6);
    write(this.#clock, timeText(this.at));
    if (!this.playing) this.#scrubber.ariaValueText = timeText(this.at);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.playing = this.#toggle.classList.toggle('playing', playing);
    write(find('span', 'toggle-text'), playing ? 'Pause' : 'Play');
  }
}
