// The Watch tab: tapes of one scenario, on one playhead.

/** @import {Lab, Match} from './lab.js' */
/** @import {Subject, Watched} from './protocol.js' */
import { sidesOf } from './address.js';
import { Block } from './block.js';
import { Frames, Surface, isDark } from './canvas.js';
import { pingBars, showExtent } from './crowd.js';
import { find, make, onNewKey, resultTable } from './dom.js';
import { linkSlider } from './links.js';
import { Playhead } from './playhead.js';
import { Testimony } from './testimony.js';

export class Watch {
  /** @type {{match: Match, watched: Watched, sides: number[]} | null} It is null unless the engine has these tapes. */
  #shown = null;
  #loaded = '';
  #scenario = '';
  /** The one to go back to from side by side. */
  #lastModel = '';
  /** The seats to follow unless the address names others. They stay as a slider changes who is slowest. */
  #usualSides = [0, 1];
  /** @type {Watched | null} */
  #watched = null;
  /** @type {Block[]} */
  #blocks = [];
  /** @type {[Surface, Subject][]} The lanes and the signs, which need no drawing while only the playhead moves. */
  #still = [];
  #stillDrawn = '';
  #rebuild = onNewKey();
  #newKnob = onNewKey();
  /** @type {ReturnType<typeof linkSlider> | null} */
  #knob = null;

  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.frames = new Frames(() => this.#draw(), lab.report);
    this.playhead = new Playhead(lab.address, this.frames.request);
    this.testimony = new Testimony(lab, this.frames.request);
    addEventListener('keydown', event => this.#press(event));
  }

  /** @param {Match} match */
  async show(match) {
    const { state, setup } = match, stated = sidesOf(state, setup);
    const request = setup.large ? { ...match.request, sides: stated ?? [], upTo: 1000 * Number(state.upto) || 0 } : match.request, key = JSON.stringify(request);
    find('div', 'large').hidden = !setup.large;
    if (key !== this.#loaded || !this.#watched) {
      showExtent(this.lab.address, null);
      const before = this.#shown;
      this.#shown = null;
      this.#watched = await this.lab.engine.call('watch', request).catch(error => {
        this.#shown = before;
        find('div', 'large').hidden = true;
        throw error;
      });
      this.#loaded = key;
      find('div', 'figures').replaceChildren(...this.#watched.results.map(resultTable));
    }
    const watched = this.#watched, scenario = JSON.stringify([state.scenario, state.recording, setup.players.map(player => player.name)]);
    if (watched.models.length === 1) this.#lastModel = watched.models[0];
    const another = scenario !== this.#scenario;
    if (another) [this.#scenario, this.#usualSides] = [scenario, watched.sides];
    const sides = stated ?? this.#usualSides;
    showExtent(this.lab.address, watched);

    this.#layOut(match, watched, sides);
    this.#showKnob(match, sides[1]);
    // The user may have moved the playhead while the match was run.
    this.playhead.show({ ...state, at: this.lab.address.state.at }, watched, another);
    const trouble = await this.testimony.show(state.attack, watched, setup.players).then(() => null, error => error);
    this.#shown = { match, watched, sides };
    await this.#draw();
    if (trouble) throw trouble;
  }

  hide() {
    this.#shown = null;
    this.playhead.halt();
    this.testimony.close();
  }

  forget() {
    this.#watched = this.#shown = null;
    this.playhead.halt();
  }

  repeat() {
    if (!this.#shown?.watched.arguments) return { command: '', needsFile: false };
    const { watched, match: { state } } = this.#shown;
    const flags = [state.show.includes('world') && '--grid', state.present && '--presenter', `--at ${Math.round(this.playhead.at)}ms`];
    return { command: ['watch', watched.arguments, ...flags.filter(Boolean)].join(' '), needsFile: watched.needsFile };
  }

  /** Returns the bytes of a picture, in base64. @param {'png' | 'gif'} format */
  save(format) {
    const { speed } = this.playhead, longestGIF = 8000, at = format === 'gif' ? this.playhead.start() : this.playhead.at;
    const until = format === 'gif' ? Math.min(at + longestGIF * speed, Math.floor(this.#watched?.length ?? 0)) : 0;
    return this.lab.engine.call('save', { format, at, until, speed, presenting: Boolean(this.lab.address.state.present) });
  }

  /** @param {Match} match @param {Watched} watched @param {number[]} sides */
  #layOut({ state, setup }, { models, aspect, signs, results }, sides) {
    const [world, messages, figures] = ['world', 'messages', 'figures'].map(part => state.show.split(',').includes(part));
    const { address } = this.lab, redraw = this.frames.request, { players } = setup;
    const tables = find('div', 'figures'), asked = tables.hidden && figures && document.activeElement?.matches('[data-show=figures]');
    tables.style.setProperty('--players', String(results[0]?.players.length ?? 0));
    tables.hidden = !figures || !results.length;
    if (asked) tables.scrollIntoView({ block: 'nearest' });
    this.#rebuild([models, aspect, signs, sides, world, messages, setup.taught, players.map(player => [player.name, setup.crowd && player.ping])], () => {
      /** @param {number} side @param {number} seat */
      const onSide = (side, seat) => address.go({ sides: (sides[1 - side] === seat ? sides.toReversed() : sides.with(side, seat)).join(), attack: '' });
      const holder = find('div', 'blocks'), choosers = () => [...holder.querySelectorAll('select')];
      const focused = choosers().findIndex(chooser => chooser === document.activeElement);
      this.#blocks = models.map((model, tape) => new Block(tape, { model: models.length > 1 ? model : '', players, crowd: Boolean(setup.crowd), sides, world, messages, aspect, taught: setup.taught }, {
        redraw,
        onAttack: attack => {
          this.playhead.pauseAt(this.playhead.at);
          address.go({ attack: `${tape}.${attack}` });
        },
        onSide,
      }));
      holder.replaceChildren(...this.#blocks.map(block => block.element));
      holder.classList.toggle('several', models.length > 1);
      holder.classList.toggle('with-messages', messages);
      choosers()[focused]?.focus();

      const lanes = new Surface(redraw), legend = find('ul', 'signs');
      find('div', 'timeline').style.setProperty('--rows', String(models.length));
      find('ul', 'lane-names').replaceChildren(...(models.length > 1 ? models : []).map(model => make('li', {}, model)));
      find('div', 'lanes').replaceChildren(lanes.element);
      [this.#still, this.#stillDrawn, legend.hidden] = [[[lanes, { kind: 'lanes' }]], '', !world && !messages];
      const bars = setup.crowd && pingBars(players, redraw, onSide);
      find('div', 'pings').replaceChildren(...bars ? [bars.element] : []);
      if (bars) this.#still.push([bars, { kind: 'pings' }]);
      legend.replaceChildren(...(legend.hidden ? [] : signs).map((name, index) => {
        const sign = new Surface(redraw);
        this.#still.push([sign, { kind: 'sign', index }]);
        return make('li', {}, sign.element, name);
      }));
    });
  }

  /** The one slider is the ping of the player on the right. @param {Match} match @param {number} seat */
  #showKnob({ state, setup }, seat) {
    const player = setup.players[seat];
    this.#newKnob([player.name, player.colour, state.recording], () => {
      this.#knob = linkSlider(this.lab.address, player, 'ping', `${player.name}'s ping`);
      find('div', 'knob').replaceChildren(...state.recording ? [] : [this.#knob.element]);
    });
    if (state.set === this.lab.address.state.set) this.#knob?.show(player.ping);
  }

  async #draw() {
    if (!this.#shown) return;
    this.playhead.advance();
    const { match: { state, setup }, sides } = this.#shown, { at } = this.playhead, presenting = Boolean(state.present), blocks = this.#blocks;
    const still = JSON.stringify([this.#loaded, this.#still.map(([surface]) => surface.size()), isDark(), presenting && at]);
    const drawn = [...blocks.flatMap(block => block.parts), ...this.testimony.parts(), ...still === this.#stillDrawn ? [] : this.#still];
    const parts = drawn.map(([surface, subject]) => ({ ...subject, canvas: surface.size() }));
    this.#stillDrawn = still;
    const { pictures, captions } = await this.lab.engine.call('frame', { at, sides, presenting, parts });
    drawn.forEach(([surface], i) => surface.paint(pictures[i], parts[i].canvas));
    blocks.forEach((block, tape) => block.tell(captions[tape], setup.name));
    dispatchEvent(new CustomEvent('synclab-frame', { detail: { at, set: state.set } }));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const taken = event.target instanceof Element && event.target.closest(event.key === ' ' ? 'input:not([type=range]), select, textarea, dialog, button, summary' : 'input, select, textarea, dialog');
    if (!this.#shown || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    const { playhead, lab: { address } } = this, presses = this.#shown.watched.presses.flat().map(Math.ceil).sort((a, b) => a - b);
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      /** Plays or pauses. */
      ' ': () => playhead.toggle(),
      /** Steps a frame back. */
      ArrowLeft: () => playhead.step(-1),
      /** Steps a frame on. */
      ArrowRight: () => playhead.step(1),
      /** Goes to the next attack. */
      n: () => playhead.pauseAt(presses.find(at => at > playhead.at) ?? playhead.at),
      /** Goes to the attack before. */
      N: () => playhead.pauseAt(presses.findLast(at => at < playhead.at) ?? playhead.at),
      /** Shows every model, or one. */
      g: () => address.go({ model: address.state.model === 'all' ? this.#lastModel : 'all' }),
      /** Presents, with large type and no verdict before it happens. */
      p: () => address.go({ present: address.state.present ? '' : '1' }),
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  }
}
