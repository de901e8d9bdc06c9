// Small helpers for building the page. Text only ever becomes text nodes, never markup.

/** @import {Result} from './protocol.js' */

/**
 * Returns the element with an id, which must be of that tag.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 */
export function find(tag, id) {
  const found = document.querySelector(`${tag}#${id}`);
  if (!found) throw new Error(`the page has no ${tag}#${id}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (found);
}

/** @param {string} selector */
export const buttons = selector => /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll(`button${selector}`)]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Leaves the same text alone, which spares a layout on most frames.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives an element a player's colour.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {string} colour
 */
export function tint(element, colour) {
  element.classList.add('seated');
  element.style.setProperty('--seat', colour);
  return element;
}

/**
 * Returns a function that calls build only when it is given another key than the last time.
 * A control that is built again would lose the focus, and the drag that is under way.
 */
export function onNewKey() {
  let last = '';
  /** @param {unknown} key @param {() => void} build */
  return (key, build) => {
    if (last === JSON.stringify(key)) return;
    last = JSON.stringify(key);
    build();
  };
}

/** @param {number} ms */
export const timeText = ms => ms < 10_000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** A range with its name and its value. */
export class Slider {
  /**
   * @param {string} name
   * @param {{min?: number, max: number, step: number, unit: string}} scale
   * @param {(value: number) => void} onInput
   */
  constructor(name, scale, onInput) {
    this.scale = scale;
    this.figure = make('span', { className: 'figure', ariaHidden: 'true' });
    this.input = make('input', { type: 'range', min: String(scale.min ?? 0), max: String(scale.max), step: String(scale.step) });
    this.input.oninput = () => {
      this.#label(this.input.valueAsNumber);
      onInput(this.input.valueAsNumber);
    };
    this.element = make('label', { className: 'slider' }, make('span', {}, name), this.input, this.figure);
  }

  /** @param {number} value */
  show(value) {
    this.input.max = String(Math.max(Number(this.input.max), value));
    this.input.valueAsNumber = value;
    this.#label(value);
  }

  /** @param {number} value */
  #label(value) {
    const [min, max] = [this.input.min, this.input.max].map(Number);
    this.input.style.setProperty('--share', String((value - min) / (max - min)));
    this.input.ariaValueText = this.figure.textContent = `${Math.round(value * 10) / 10} ${this.scale.unit}`;
  }
}

/**
 * One choice of several, side by side.
 * @param {string} name
 * @param {{value: string, text: string, title?: string}[]} choices
 * @param {(value: string) => void} onChange
 */
export const segments = (name, choices, onChange) => choices.map(({ value, text, title = '' }) =>
  make('label', { title }, make('input', { type: 'radio', name, value, onchange: () => onChange(value) }), text));

/** @param {Result} result */
export function resultTable({ model, hash, players, rows, note }) {
  const head = make('tr', {}, ...[model, ...players].map(text => make('th', { scope: 'col' }, text)));
  const body = rows.map(([title, ...cells]) => make('tr', {}, make('th', { scope: 'row' }, title), ...cells.map(text => make('td', {}, text))));
  return make('div', { className: 'result', tabIndex: 0, role: 'group', ariaLabel: `Figures under ${model}` },
    make('table', {}, make('thead', {}, head), make('tbody', {}, ...body)),
    make('p', { className: 'soft' }, note && `${note} `, ...hash ? ['Final hash ', make('span', { className: 'code hash' }, hash)] : []));
}
