// The Edit panel. What is typed goes into the address even while it is wrong, so nothing loses it.

/** @import {Address} from './address.js' */
/** @import {Setup} from './protocol.js' */
import { find, write } from './dom.js';

export class Editor {
  #text = find('textarea', 'text');
  #badLine = 0;

  /** @param {Address} address */
  constructor(address) {
    this.#text.oninput = () => {
      this.#number();
      address.go({ text: this.#text.value, attack: '' }, this);
    };
    find('button', 'revert').onclick = () => address.go({ text: null, attack: '' });
    find('button', 'go-to-line').onclick = () => {
      const lines = this.#text.value.split('\n'), end = lines.slice(0, this.#badLine).join('\n').length;
      this.#text.focus();
      this.#text.setSelectionRange(end - lines[this.#badLine - 1].length, end);
      find('div', 'bad-line').scrollIntoView({ block: 'nearest' });
    };
  }

  /** @param {Setup} setup */
  show({ text, file, problem }) {
    // A text area has only line feeds, and setting its value again would move the caret.
    if (this.#text.value !== text.replace(/\r\n?/g, '\n')) this.#text.value = text;
    const place = problem.startsWith(`${file}:`) ? /^:(\d+): (.*)/s.exec(problem.slice(file.length)) : null;
    this.#badLine = Math.min(Number(place?.[1] ?? 0), this.#text.value.split('\n').length);
    this.#number();
    const verdict = find('p', 'verdict'), jump = find('button', 'go-to-line'), marker = find('div', 'bad-line');
    write(verdict, place ? `Line ${this.#badLine}: ${place[2]}` : problem || 'It runs as you type.');
    write(jump, `Go to line ${this.#badLine}`);
    this.#text.ariaInvalid = String(verdict.classList.toggle('bad', Boolean(problem)));
    marker.style.setProperty('--line', String(this.#badLine));
    marker.hidden = jump.hidden = !place;
  }

  #number() {
    const lines = this.#text.value.split('\n');
    write(find('pre', 'numbers'), lines.map((_, i) => i + 1 === this.#badLine ? '✕' : i + 1).join('\n'));
    this.#text.style.setProperty('--lines', String(lines.length));
  }
}
