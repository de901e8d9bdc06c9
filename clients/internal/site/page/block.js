// One model's part of the Watch tab: its sentence, its screens and its message diagram.

/** @import {Caption, Named, Player, Subject} from './protocol.js' */
import { Screen, Surface, nobody } from './canvas.js';
import { byPing } from './crowd.js';
import { make, write } from './dom.js';

/**
 * @typedef {object} Layout
 * @property {string} model its name, if it needs saying
 * @property {Player[]} players
 * @property {boolean} crowd
 * @property {number[]} sides the two seats on show
 * @property {boolean} world
 * @property {boolean} messages
 * @property {number} aspect
 * @property {Named} taught
 */

/** @typedef {{redraw: () => void, onAttack: (attack: number) => void, onSide: (side: number, seat: number) => void}} Events */

export class Block {
  /** @type {[Surface, Subject][]} */
  parts = [];
  #lead = make('h2', { className: 'lead' });
  #rest = make('span');
  #look = make('button', { className: 'quiet look', hidden: true }, 'Who saw what?');

  /** @param {number} tape @param {Layout} layout @param {Events} events */
  constructor(tape, { model, players, crowd, sides, world, messages, aspect, taught }, events) {
    this.events = events;
    const screens = make('div', { className: aspect > 1.3 ? 'screens wide' : 'screens' });
    for (const viewer of world ? [sides[0], nobody, sides[1]] : sides) {
      const screen = new Screen(events.redraw, players[viewer]?.colour);
      if (viewer !== nobody) {
        screen.figure.dataset.player = players[viewer].name;
        if (players.length > 2) screen.title.append(this.#seatChooser(players, sides, sides.indexOf(viewer), crowd));
      }
      screens.append(screen.figure);
      this.parts.push([screen, { kind: 'screen', tape, viewer, ghosts: world }]);
    }
    if (aspect) screens.style.setProperty('--aspect', String(aspect));
    const name = model ? [make('span', { className: 'model-name' }, model)] : [];
    const lesson = taught.name && !model ? [' ', make('a', { href: `learn.html#${new URLSearchParams({ lesson: taught.name })}`, title: taught.summary }, 'The lesson explains it.')] : [];
    const caption = make('div', { className: 'caption' }, make('div', { className: 'row' }, ...name, this.#lead, this.#look), make('p', {}, this.#rest, ...lesson));
    this.element = make('article', { className: 'block' }, caption, screens);
    if (messages) {
      const diagram = new Surface(events.redraw, { width: 900, height: 180 });
      diagram.element.classList.add('diagram');
      this.element.append(diagram.element);
      this.parts.push([diagram, { kind: 'diagram', tape }]);
    }
    for (const [surface] of this.parts) surface.onAttack(events.onAttack);
  }

  /** @param {Player[]} players @param {number[]} sides @param {number} side @param {boolean} crowd */
  #seatChooser(players, sides, side, crowd) {
    const chooser = make('select', { ariaLabel: `Whose screen is on the ${side ? 'right' : 'left'}` });
    for (const seat of crowd ? byPing(players) : players.keys()) {
      const { name, ping, missing } = players[seat], text = crowd && seat !== sides[side] ? `${name}, ${Math.round(ping)} ms` : `${name}'s screen`;
      if (seat !== sides[1 - side] && !missing) chooser.append(new Option(text, String(seat), false, seat === sides[side]));
    }
    chooser.onchange = () => this.events.onSide(side, Number(chooser.value));
    return chooser;
  }

  /** @param {Caption} caption @param {string} untold the heading while no attack is told */
  tell({ lead, rest, attack, noun }, untold) {
    write(this.#lead, lead || untold);
    write(this.#rest, rest);
    this.#look.title = `See this ${noun} as the attacker, the judge and the target did`;
    this.#look.hidden = attack < 0;
    this.#look.onclick = () => this.events.onAttack(attack);
  }
}
