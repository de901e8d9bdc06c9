// A guest's side of the room: a name, and then its own screen.

/** @import {Board, Claim, Room} from './room-protocol.js' */
import { Frames, Screen } from './canvas.js';
import { find, tint, write } from './dom.js';
import { Stopped } from './engine.js';
import { Seat } from './seat.js';

/** Where a tab keeps its claim to a seat, for a reload, and where the browser keeps what was last typed. */
const claimed = `claim ${location.hash}`, typed = 'name';

/** The round trips over which the shortest is taken. The rest of each is the page's own work. */
const delaySamples = 30;

export class Guest {
  /** @type {number | undefined} */
  seat;
  #name = find('input', 'name');
  /** @type {number[]} */
  #delays = [];

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    this.frames = new Frames(() => this.#draw(), error => {
      room.report(error);
      if (!(error instanceof Stopped)) this.frames.request();
    });
    this.screen = new Screen(() => {}, 'grey');
    this.hands = new Seat(this.screen, find('div', 'pad'), find('ul', 'keys'));
    find('div', 'own').append(this.screen.figure);
    find('section', 'guest').hidden = false;

    this.#name.value = localStorage.getItem(typed) ?? '';
    this.#name.oninput = () => localStorage.setItem(typed, this.#name.value);
    find('form', 'door').onsubmit = event => {
      event.preventDefault();
      // The server would hang up on a very long one, in place of saying what is wrong with it.
      this.#join({ name: this.#name.value.slice(0, 200), key: '' }).then(room.refresh).catch(room.report);
    };
    find('button', 'leave').onclick = () => {
      this.#stand('');
      room.engine.call('leave', {}).then(room.refresh).catch(room.report);
    };
  }

  /** Takes the tab's seat back, after a reload or a lost connection. */
  async start() {
    const claim = sessionStorage.getItem(claimed);
    if (claim) await this.#join(JSON.parse(claim));
    else this.#name.focus();
  }

  /** @param {Board} board */
  show({ rows }) {
    const own = rows.find(row => row.seat === this.seat);
    if (!own) return;
    const link = `${Math.round(own.ping)} ms ping, ${Math.round(own.jitter)} ms jitter, ${own.loss}% loss`;
    write(find('p', 'link'), own.presence === 'playing' ? `Your link: ${link}. The real trip to the host adds ${Math.round(own.delay)} ms.` : `Joining, through ${link}…`);
  }

  /** @param {Claim} wanted */
  async #join(wanted) {
    try {
      const { claim, seat, colour, controls, aspect } = await this.room.engine.call('join', wanted);
      sessionStorage.setItem(claimed, JSON.stringify(claim));
      this.hands.bind(controls);
      tint(this.screen.title, colour);
      find('div', 'own').style.setProperty('--aspect', String(aspect || 1));
      this.#enter(seat, '');
      this.screen.element.focus({ preventScroll: true });
      this.frames.request();
    } catch (error) {
      if (error instanceof Stopped || !(error instanceof Error)) throw error;
      this.#stand(`You cannot join: ${error.message}.`);
    }
  }

  /** @param {string} reason */
  #stand(reason) {
    sessionStorage.removeItem(claimed);
    this.#enter(undefined, reason);
    this.#name.focus();
  }

  /** @param {number | undefined} seat @param {string} refusal */
  #enter(seat, refusal) {
    this.seat = seat;
    find('div', 'seat').hidden = find('button', 'leave').hidden = seat === undefined;
    find('form', 'door').hidden = seat !== undefined;
    write(find('p', 'refusal'), refusal);
  }

  async #draw() {
    if (this.seat === undefined) return;
    const canvas = this.screen.size(), asked = performance.now();
    const { picture } = await this.room.engine.call('play', { input: this.hands.take(), canvas, delay: this.#delays.length && Math.min(...this.#delays) });
    this.#delays = [...this.#delays.slice(1 - delaySamples), performance.now() - asked];
    if (!picture) return this.#stand('The host has removed you, or another page has taken your seat.');
    this.screen.paint(picture, canvas);
    this.frames.request();
  }
}
