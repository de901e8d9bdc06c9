// A lesson's picture and its playhead. It plays up to the moment that the lesson is about, and rests there.

/** @import {Engine} from './engine.js' */
/** @import {Lesson, LessonPart, Methods, Taught} from './learn-protocol.js' */
/** @import {Words} from './learn-words.js' */
import { Frames, Screen, Surface, nobody } from './canvas.js';
import { clamp, find, make, onNewKey, timeText, tint, write } from './dom.js';
import { labelInKorean } from './learn-labels.js';
import { fill, wordsOf } from './learn-words.js';

const speeds = [0.05, 0.1, 0.25, 0.5, 1, 2];

/** That of the confirmed world's line in a track. */
const worldColour = '#a9b0bb';

export class Picture {
  at = 0;
  /** @type {Taught | null} It is null unless the engine has this run. */
  #taught = null;
  #words = wordsOf('en');
  /** @type {[Surface, LessonPart][]} */
  #parts = [];
  /** Where playing begins, and where it rests. */
  #span = [0, 0];
  /** Where the playing that is under way ends, or null while it is paused. @type {number | null} */
  #until = null;
  #moved = 0;
  #withheld = false;
  #rebuild = onNewKey();
  #newLesson = onNewKey();
  #scrubber = find('input', 'scrubber');
  #speed = find('select', 'speed');

  /** @param {Engine<Methods>} engine @param {{onLook: () => void, onError: (error: unknown) => void}} events onLook tells that the user plays or scrubs */
  constructor(engine, { onLook, onError }) {
    this.engine = engine;
    this.frames = new Frames(() => this.#draw(), onError);
    find('button', 'toggle').onclick = () => {
      const [from, rest] = this.#span, { length = 0 } = this.#taught ?? {};
      if (this.#until !== null) this.#pauseAt(this.at);
      else this.#play(this.at === rest || this.at >= length ? from : this.at);
      onLook();
    };
    this.#scrubber.oninput = () => {
      this.#pauseAt(this.#scrubber.valueAsNumber);
      onLook();
    };
  }

  /** Stops drawing, as the engine is about to have another run. */
  release() {
    this.#taught = null;
  }

  /** @param {Lesson} lesson @param {Taught} taught @param {Words} words @param {boolean} withheld whether all that is yet to happen is hidden */
  show(lesson, taught, words, withheld) {
    const length = Math.floor(taught.length);
    [this.#taught, this.#words, this.#withheld] = [{ ...taught, length }, words, withheld];
    this.#span = [lesson.from, taught.told.find(outcome => outcome.at)?.at ?? (lesson.at || length)].map(at => Math.min(at, length));
    Object.assign(this.#scrubber, { max: String(length), ariaLabel: words.time });
    this.#speed.ariaLabel = words.speed;
    this.#newLesson([lesson.name, lesson.speed], () => {
      const offered = [...new Set([...speeds, lesson.speed])].sort((a, b) => a - b);
      this.#speed.replaceChildren(...offered.map(speed => new Option(`${speed}×`, String(speed), false, speed === lesson.speed)));
    });
    this.#rebuild([taught.parts, taught.aspect, taught.players, words], () => this.#layOut(taught));
    this.frames.request();
  }

  /** @param {'start' | 'play' | 'rest'} cue */
  cue(cue) {
    if (cue === 'play' && !matchMedia('(prefers-reduced-motion: reduce)').matches) this.#play(this.#span[0]);
    else this.#pauseAt(this.#span[cue === 'start' ? 0 : 1]);
  }

  /** @param {number} from */
  #play(from) {
    [this.at, this.#moved, this.#until] = [from, performance.now(), from < this.#span[1] ? this.#span[1] : this.#taught?.length ?? 0];
    this.frames.request();
  }

  /** @param {number} at */
  #pauseAt(at) {
    [this.at, this.#until] = [at, null];
    this.frames.request();
  }

  /** @param {Taught} taught */
  #layOut({ parts, aspect, players, sides }) {
    const words = this.#words, redraw = this.frames.request, screens = make('div', { className: aspect > 1.3 ? 'screens wide' : 'screens' });
    const titleOf = (/** @type {number} */ viewer) => viewer === nobody ? words.world : fill(words.screen, players[viewer].name);
    const keyOf = (/** @type {number} */ viewer) => tint(make('span', { className: 'dot soft' }, titleOf(viewer)), players[viewer]?.colour ?? worldColour);
    /** @type {HTMLElement[]} */
    const panels = [];
    this.#parts = parts.map(part => {
      if (part.kind === 'screen') {
        const screen = new Screen(redraw, players[part.viewer]?.colour);
        screen.title.append(make('span', {}, titleOf(part.viewer)));
        screens.append(screen.figure);
        return [screen, part];
      }
      if (part.kind === 'chart') {
        const chart = new Surface(redraw, { width: 560, height: 280 });
        panels.push(make('figure', { className: `screen plotted chart ${part.name}` }, chart.element));
        return [chart, part];
      }
      const surface = new Surface(redraw, { width: 560, height: 128 });
      const caption = part.kind === 'track' ? [make('strong', {}, fill(words.track, part.name)), ...[...sides, nobody].map(keyOf)]
        : [make('strong', {}, words.panels[part.kind][0]), make('span', { className: 'soft' }, words.panels[part.kind][1])];
      panels.push(make('figure', { className: `screen plotted ${part.kind}` }, make('figcaption', {}, ...caption), surface.element));
      return [surface, part];
    });
    for (const [surface] of this.#parts) surface.canvas.lang = 'en';
    if (aspect) screens.style.setProperty('--aspect', String(aspect));
    find('div', 'picture').replaceChildren(...screens.childElementCount ? [screens] : [], ...panels);
  }

  #advance() {
    const now = performance.now(), longestGap = 250;
    if (this.#until !== null) {
      this.at = clamp(this.at + Math.min(now - this.#moved, longestGap) * Number(this.#speed.value), 0, this.#until);
      if (this.at < this.#until) this.frames.request();
      else this.#until = null;
    }
    this.#moved = now;
    this.#scrubber.valueAsNumber = Math.round(this.at);
    write(find('span', 'clock'), timeText(this.at));
    write(find('button', 'toggle'), this.#until === null ? this.#words.play : this.#words.pause);
    if (this.#until === null) this.#scrubber.ariaValueText = timeText(this.at);
  }

  async #draw() {
    const taught = this.#taught, drawn = this.#parts;
    if (!taught) return;
    this.#advance();
    const { at } = this, parts = drawn.map(([surface, part]) => ({ ...part, canvas: surface.size() }));
    const { pictures } = await this.engine.call('frame', { at, sides: taught.sides, presenting: this.#withheld, parts });
    if (this.#words === wordsOf('ko')) pictures.forEach(labelInKorean);
    drawn.forEach(([surface], i) => surface.paint(pictures[i], parts[i].canvas));
    find('div', 'picture').dataset.drawn = `${at} ${taught.command}`;
  }
}
