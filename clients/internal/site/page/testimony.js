// One attack as its attacker, the judge and its target saw it, each at the moment when it had the outcome.

/** @import {Surface} from './canvas.js' */
/** @import {Lab} from './lab.js' */
/** @import {Player, Subject, Watched} from './protocol.js' */
import { Screen } from './canvas.js';
import { Slider, find, make, timeText, write } from './dom.js';

export class Testimony {
  #dialog = find('dialog', 'testimony');
  /** @type {{screen: Screen, subject: Subject, at: number, when: HTMLElement}[]} */
  #witnesses = [];
  /** @type {{attack: string, watched: Watched} | null} */
  #told = null;

  /** @param {Lab} lab @param {() => void} redraw */
  constructor(lab, redraw) {
    this.lab = lab;
    this.redraw = redraw;
    this.offset = new Slider('Before and after', { min: -600, max: 600, step: 10, unit: 'ms' }, redraw);
    find('div', 'offset').append(this.offset.element);
    this.#dialog.onclose = () => {
      if (this.#told && !this.#dialog.open) lab.address.go({ attack: '' });
    };
  }

  /** @param {string} attack TAPE.INDEX, or empty for none @param {Watched} watched @param {Player[]} players */
  async show(attack, watched, players) {
    if (attack === this.#told?.attack && watched === this.#told.watched) return;
    const [tape, index] = attack.split('.').map(Number), { address, engine } = this.lab;
    if (watched.presses[tape]?.[index] === undefined) return this.close();
    this.#witnesses = [];
    const told = await engine.call('testimony', { tape, attack: index });
    write(find('h2', 'testimony-title'), told.verdict);
    write(find('p', 'testimony-reason'), told.reason);
    write(find('p', 'testimony-story'), `Pressed at ${timeText(told.pressed)}, under ${watched.models[tape]}. Each view is stopped at its own moment of the outcome.`);
    this.#witnesses = told.witnesses.map(({ viewer, role, saw, at }) => {
      const screen = new Screen(this.redraw, players[viewer]?.colour), when = make('span', { className: 'figure' });
      screen.note.replaceWith(when);
      screen.figure.append(make('p', {}, make('strong', {}, `${role}. `), saw));
      return { screen, subject: { kind: 'witness', tape, index, viewer }, at, when };
    });
    const holder = find('div', 'witnesses');
    holder.replaceChildren(...this.#witnesses.map(({ screen }) => screen.figure));
    holder.style.setProperty('--aspect', String(watched.aspect || 1.25));
    for (const [id, step] of /** @type {const} */ ([['earlier', -1], ['later', 1]])) {
      const button = find('button', id);
      button.hidden = watched.presses[tape].length < 2;
      button.disabled = watched.presses[tape][index + step] === undefined;
      button.onclick = () => address.amend({ attack: `${tape}.${index + step}` });
    }
    this.offset.show(0);
    this.#told = { attack, watched };
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  close() {
    [this.#told, this.#witnesses] = [null, []];
    this.#dialog.close();
  }

  /** Returns the screens to draw, and labels each with its time. @returns {[Surface, Subject][]} */
  parts() {
    return this.#witnesses.map(({ screen, subject, at, when }) => {
      const shifted = Math.max(at + this.offset.input.valueAsNumber, 0);
      write(when, `at ${timeText(shifted)}`);
      return [screen, { ...subject, at: shifted }];
    });
  }
}
