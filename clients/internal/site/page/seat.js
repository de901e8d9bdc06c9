// A player's hands: the keys, the mouse and touch, gathered for the engine's next frame.

/** @import {Surface} from './canvas.js' */
/** @import {Control, Controls, Input} from './protocol.js' */
import { clamp, make, segments } from './dom.js';

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The screen's widths that the arrows move the pointer in a second. */
const pointerSpeed = 0.6;

/** Returns a key as package scene names it, or '' for one that no game uses. @param {KeyboardEvent} event */
const keyOf = ({ code }) => /^(?:Key([A-Z])|(Arrow\w+|Space|Enter))$/.exec(code)?.findLast(Boolean) ?? '';

export class Seat {
  /** @type {Controls} */
  #controls = { help: [], ways: [], buttons: [], steer: '', shoot: '', pointed: false };
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {string[]} */
  #pressed = [];
  /** In shares of the screen. */
  #pointer = { x: 0.5, y: 0.5 };
  #buttons = { clicked: false, holding: false, rightClicked: false };
  #tapShoots = false;
  #taken = 0;
  #crosshair = make('div', { className: 'crosshair', hidden: true });

  /**
   * @param {Surface} screen the player's own, which takes the keys while it has the focus
   * @param {HTMLElement} pad holds the buttons for touch
   * @param {HTMLElement} keys is the list of the controls
   */
  constructor(screen, pad, keys) {
    this.screen = screen;
    this.pad = pad;
    this.keys = keys;
    pad.classList.add('pad');
    keys.classList.add('keys');
    const { element } = screen;
    Object.assign(element, { tabIndex: 0, role: 'application', ariaLabel: 'Your screen. It takes the keys of the game, and Tab leaves it.' });
    element.classList.add('steered');
    element.append(this.#crosshair);
    element.onkeydown = event => {
      const key = keyOf(event);
      if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat) this.#press(key);
    };
    element.onkeyup = event => this.#held.delete(keyOf(event));
    element.onblur = () => this.#held.clear();
    element.oncontextmenu = event => event.preventDefault();
    element.onpointermove = event => this.#point(event);
    // A second mouse button gives no pointer event while the first is down.
    element.onmousedown = event => { this.#buttons.rightClicked ||= event.button === 2; };
    element.onpointerdown = event => {
      this.#point(event);
      element.setPointerCapture(event.pointerId);
      if (event.pointerType === 'touch' && this.#tapShoots) this.#buttons.rightClicked = true;
      else if (event.button === 0) this.#buttons.clicked = this.#buttons.holding = true;
    };
    element.onpointerup = element.onpointercancel = () => { this.#buttons.holding = false; };
  }

  /** @param {Controls} controls */
  bind(controls) {
    const { help, ways, buttons, steer, shoot, pointed } = this.#controls = controls;
    // Where there is a pointer the arrows move it, so the stick has only its letters.
    const lines = help.map(({ key, does }) => ({ key: pointed ? key.replace(/^[←↑↓→ ]+, /, '') : key, does }));
    if (pointed) lines.push({ key: 'Arrows, Enter', does: 'point and click, without a mouse' });
    this.keys.replaceChildren(...lines.map(({ key, does }) => make('li', {}, make('kbd', {}, key), ` ${does}`)));

    this.pad.replaceChildren();
    this.#tapShoots = false;
    if (ways.length) this.pad.append(make('div', { className: 'ways' }, ...ways.map(way => this.#padButton(way, way.key))));
    if (steer && shoot) {
      const choices = segments('tap', [steer, shoot].map(value => ({ value, text: `Tap to ${value}` })), value => { this.#tapShoots = value === shoot; });
      choices[0].querySelector('input')?.setAttribute('checked', '');
      this.pad.append(make('div', { className: 'segments grow' }, ...choices));
    }
    if (buttons.length) this.pad.append(make('div', { className: 'row' }, ...buttons.map(button => this.#padButton(button, ''))));
  }

  /** Returns what has been done since the last call. @returns {Input} */
  take() {
    const now = performance.now(), { width, height } = this.screen.size(), step = pointerSpeed * Math.min(now - this.#taken, 100) / 1000;
    const aims = (/** @type {string} */ key) => this.#controls.pointed && key in arrows;
    for (const key of new Set([...this.#held, ...this.#pressed].filter(aims))) {
      const [across, down] = arrows[key] ?? [0, 0], { x, y } = this.#pointer;
      this.#pointer = { x: clamp(x + across * step, 0, 1), y: clamp(y + down * step * width / height, 0, 1) };
      this.#crosshair.hidden = false;
      Object.assign(this.#crosshair.style, { left: `${100 * this.#pointer.x}%`, top: `${100 * this.#pointer.y}%` });
    }
    const input = {
      keys: this.#pressed.filter(key => !aims(key)), held: [...this.#held].filter(key => !aims(key)),
      x: this.#pointer.x * width, y: this.#pointer.y * height, rightClicked: this.#buttons.rightClicked,
      clicked: this.#buttons.clicked || this.#pressed.includes('Enter'), holding: this.#buttons.holding || this.#held.has('Enter'),
    };
    [this.#taken, this.#pressed, this.#buttons.clicked, this.#buttons.rightClicked] = [now, [], false, false];
    return input;
  }

  /** @param {string} key */
  #press(key) {
    this.#held.add(key);
    this.#pressed.push(key);
  }

  /** @param {PointerEvent} event */
  #point({ clientX, clientY }) {
    const { left, top, width, height } = this.screen.element.getBoundingClientRect();
    this.#pointer = { x: (clientX - left) / width, y: (clientY - top) / height };
    this.#crosshair.hidden = true;
  }

  /** @param {Control} control @param {string} area in the grid of the four ways */
  #padButton({ key, does }, area) {
    const release = () => this.#held.delete(key);
    const button = make('button', { tabIndex: -1, onpointerup: release, onpointercancel: release, oncontextmenu: event => event.preventDefault() }, does);
    button.onpointerdown = event => {
      event.preventDefault(); // The screen keeps the focus, or it would let go of every key.
      button.setPointerCapture(event.pointerId);
      this.#press(key);
    };
    button.style.gridArea = area;
    return button;
  }
}
