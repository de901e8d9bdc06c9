// The Play tab: the user in one seat, against the scenario's bots.

/** @import {Slider} from './dom.js' */
/** @import {Lab, Match} from './lab.js' */
/** @import {Subject} from './protocol.js' */
import { Frames, Screen, Surface, nobody } from './canvas.js';
import { find, onNewKey, resultTable, tint, write } from './dom.js';
import { changesLink, linkKeys, linkSlider } from './links.js';
import { Seat } from './seat.js';

const countdown = 3000;

export class Play {
  /** @type {'none' | 'ready' | 'counting' | 'running' | 'paused' | 'over'} With none, nothing is drawn. */
  #phase = 'none';
  #startsAt = 0;
  #length = 0;
  /** The match that the engine holds: all but its links, and then those. */
  #rules = '';
  #links = '';
  #invitation = '';
  #startAtOnce = false;
  /** @type {Slider[]} */
  #sliders = [];
  #newSeats = onNewKey();
  #summary = find('dialog', 'summary');

  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.frames = new Frames(() => this.#draw(), lab.report);
    const redraw = this.frames.request, world = new Screen(redraw), graph = new Surface(redraw);
    this.own = new Screen(redraw, 'grey');
    /** @type {[Surface, Subject][]} */
    this.parts = [[this.own, { kind: 'own' }], [world, { kind: 'screen', viewer: nobody }], [graph, { kind: 'graph' }]];
    this.seat = new Seat(this.own, find('div', 'pad'), find('ul', 'keys'));
    find('div', 'own').prepend(this.own.figure);
    find('div', 'beside').append(world.figure, graph.element);

    const seats = find('select', 'seat');
    seats.onchange = () => lab.address.go({ seat: seats.value });
    find('button', 'start').onclick = () => this.#start();
    find('button', 'finish').onclick = () => this.#finish().catch(lab.report);
    find('button', 'again').onclick = () => this.#start();
    // Whoever drags a slider in a match wants the keys back afterwards.
    find('div', 'own-link').onpointerup = () => this.#phase === 'running' && this.own.element.focus({ preventScroll: true });
    find('section', 'play').onkeydown = event => {
      if (event.key !== 'Escape' || this.#phase !== 'running' && this.#phase !== 'counting') return;
      this.#enter('paused');
      find('button', 'start').focus();
    };
  }

  /** @param {Match} match */
  async show({ state, setup, request }) {
    const seat = setup.players[Number(state.seat)] ? Number(state.seat) : 0, player = setup.players[seat], { address, engine } = this.lab;
    this.#newSeats([setup.players.map(({ name }) => name), seat], () => {
      const seats = find('select', 'seat');
      seats.replaceChildren(...setup.players.map(({ name }, i) => new Option(name, String(i), false, i === seat)));
      this.#sliders = linkKeys.map(key => linkSlider(address, player, key, `Your ${key}`));
      find('div', 'own-link').replaceChildren(...this.#sliders.map(slider => slider.element));
      tint(this.own.title, player.colour);
    });
    if (state.set === address.state.set) linkKeys.forEach((key, i) => this.#sliders[i].show(player[key]));

    const seated = { ...request, seat }, links = JSON.stringify(request.sets);
    const rules = JSON.stringify({ ...seated, sets: request.sets.filter(set => !changesLink(set)) });
    const underWay = ['counting', 'running', 'paused'].includes(this.#phase);
    if (rules !== this.#rules || links !== this.#links && !underWay) {
      this.#phase = 'none';
      const { controls, aspect, length } = await engine.call('play', seated);
      this.seat.bind(controls);
      find('div', 'own').style.setProperty('--aspect', String(aspect || 1));
      [this.#length, this.#invitation] = [length, `You are ${player.name}, under ${request.models[0]}.`];
      this.#enter('ready');
    } else if (links !== this.#links) await engine.call('relink', seated);
    [this.#rules, this.#links] = [rules, links];
    if (this.#startAtOnce) this.#start();
    this.frames.request();
  }

  hide() {
    this.forget();
    this.#startAtOnce = false;
    this.#summary.close();
  }

  forget() {
    [this.#phase, this.#rules] = ['none', ''];
  }

  repeat() {
    return { command: '', needsFile: false };
  }

  #start() {
    this.#summary.close();
    // A large match takes a while to set up, and a click meanwhile must not be lost.
    this.#startAtOnce = this.#phase === 'over' || this.#phase === 'none';
    if (this.#phase === 'over') {
      this.forget();
      this.lab.address.amend({});
    } else if (this.#phase !== 'none') {
      this.#startsAt = performance.now() + countdown;
      this.#enter('counting');
      this.own.element.focus({ preventScroll: true });
      find('div', 'pad').scrollIntoView({ block: 'nearest' });
    }
  }

  /** @param {'ready' | 'counting' | 'running' | 'paused' | 'over'} phase */
  #enter(phase) {
    this.#phase = phase;
    const curtain = find('div', 'curtain'), start = find('button', 'start');
    const [words, button] = { ready: [this.#invitation, 'Start'], paused: ['Paused', 'Go on'], over: ['The match is over.', 'Play again'], counting: ['', ''], running: ['', ''] }[phase];
    write(find('p', 'countdown'), words);
    write(start, button);
    start.hidden = curtain.classList.toggle('counting', phase === 'counting');
    curtain.hidden = phase === 'running';
    find('button', 'finish').hidden = phase !== 'running' && phase !== 'paused';
    this.frames.request();
  }

  async #draw() {
    if (this.#phase === 'none' || this.#phase === 'over') return;
    if (this.#phase === 'counting') {
      const left = this.#startsAt - performance.now();
      if (left > 0) write(find('p', 'countdown'), String(Math.ceil(left / 1000)));
      else this.#enter('running');
    }
    const parts = this.parts.map(([surface, subject]) => ({ ...subject, canvas: surface.size() })), running = this.#phase === 'running';
    const frame = await this.lab.engine.call('playFrame', { running, input: this.seat.take(), parts });
    this.parts.forEach(([surface], i) => surface.paint(frame.pictures[i], parts[i].canvas));
    write(find('span', 'score'), frame.score);
    write(find('span', 'time-left'), `${Math.max(Math.ceil((this.#length - frame.at) / 1000), 0)} s left`);
    if (frame.over && this.#phase === 'running') await this.#finish();
    else if (running || this.#phase === 'counting') this.frames.request();
  }

  async #finish() {
    this.#enter('over');
    const { result, recording } = await this.lab.engine.call('finish', {});
    find('div', 'summary-table').replaceChildren(resultTable(result));
    find('button', 'replay').onclick = () => this.lab.address.go({ tab: '', recording, at: '0', attack: '', panel: '' });
    this.#summary.showModal();
  }
}
