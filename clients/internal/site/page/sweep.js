// The Sweep tab: many matches along one axis, or the folder of a sweep that was played before.

/** @import {Lab, Match} from './lab.js' */
/** @import {Plot, Repeatable} from './protocol.js' */
import { freshMatch, pathOf } from './address.js';
import { find, onNewKey, write } from './dom.js';
import { linkKeys } from './links.js';
import { drawPlot } from './plot.js';

export class Sweep {
  /** @type {{key: string, plot: Plot | null, cancelled: boolean, started: Repeatable} | null} The one that the engine holds. */
  #run = null;
  #visible = false;
  #asking = false;
  #newForm = onNewKey();

  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    /** The folder that the command line named, or the last that was opened. */
    this.folder = lab.greeting.sweep;
    find('form', 'sweep-form').onsubmit = event => {
      event.preventDefault();
      const [path, values, matches] = ['vary-path', 'vary-values', 'matches'].map(id => find('input', id).value.trim());
      if (this.#run?.cancelled) this.#run = null;
      lab.address.go({ vary: `${path}=${values}`, matches });
    };
    find('button', 'cancel').onclick = () => {
      if (this.#run) this.#run.cancelled = true;
      find('button', 'run').focus();
      this.#draw();
    };
    const slice = find('select', 'slice');
    slice.onchange = () => lab.address.go({ slice: slice.value });
    const holder = find('div', 'plot'), onWidth = onNewKey();
    new ResizeObserver(() => onWidth(holder.clientWidth, () => requestAnimationFrame(() => this.#draw()))).observe(holder);
  }

  /** @param {Match} match */
  async show({ state, setup, request }) {
    this.#visible = true;
    find('form', 'sweep-form').hidden = Boolean(state.folder);
    write(find('h2', 'sweep-title'), `Who pays for lag in ${state.folder || setup.name}?`);
    const slowest = setup.players.reduce((a, b) => b.ping >= a.ping ? b : a);
    const vary = state.vary || `${slowest.name}.ping=20:260:80`, matches = state.matches || '20';
    this.#newForm([state.vary, matches, setup.name], () => {
      find('input', 'vary-path').value = pathOf(vary);
      find('input', 'vary-values').value = vary.slice(pathOf(vary).length + 1);
      find('input', 'matches').value = matches;
      const links = [...setup.players.map(({ name }) => name), 'all'].flatMap(name => linkKeys.map(key => `${name}.${key}`));
      const settings = setup.models.flatMap(model => model.settings.map(({ name }) => `netcode.${name}`));
      find('datalist', 'vary-paths').replaceChildren(...[...new Set([...links, 'tick_rate', ...settings])].map(path => new Option(path)));
    });
    if (state.vary && !state.folder) {
      const asked = { ...request, sets: request.sets.filter(set => pathOf(set) !== pathOf(vary)), vary, matches: Math.trunc(Number(matches)) || 0 };
      const key = JSON.stringify(asked);
      if (key !== this.#run?.key) {
        this.#run = null;
        this.#draw();
        this.#run = { key, plot: null, cancelled: false, started: await this.lab.engine.call('sweep', asked) };
      }
      this.#playOn();
    }
    this.#draw();
    if (state.folder && state.folder !== this.folder?.name) throw new Error(`this link is to the sweep "${state.folder}", which a link cannot hold; open its folder again`);
  }

  /** The sweep waits, and goes on when the tab is back. */
  hide() {
    this.#visible = false;
  }

  forget() {
    if (this.#running()) this.#run = null;
  }

  repeat() {
    const started = this.lab.address.state.folder ? null : this.#run?.started;
    return { command: started ? `sweep ${started.arguments}` : '', needsFile: started?.needsFile ?? false };
  }

  #running() {
    const run = this.#run, { vary, folder } = this.lab.address.state;
    return run && vary && !folder && !run.cancelled && (!run.plot || run.plot.done < run.plot.total) ? run : null;
  }

  async #playOn() {
    if (this.#asking) return;
    this.#asking = true;
    for (let run; this.#visible && (run = this.#running());) {
      try {
        const plot = await this.lab.engine.call('sweepOn', {});
        if (!run.cancelled) run.plot = plot;
      } catch (error) {
        run.cancelled = true;
        this.lab.report(error);
      }
      this.#draw();
    }
    this.#asking = false;
  }

  #draw() {
    if (!this.#visible) return;
    const { state } = this.lab.address, running = Boolean(this.#running());
    const plot = state.folder ? (this.folder?.name === state.folder ? this.folder : null) : state.vary ? this.#run?.plot : null;
    const progress = find('progress', 'progress'), holder = find('div', 'plot'), status = find('p', 'sweep-status'), second = plot?.axes.at(1);
    progress.hidden = find('button', 'cancel').hidden = !running;
    progress.value = plot ? plot.done / plot.total : 0;
    find('label', 'slice-field').hidden = !second;
    if (!plot) {
      write(status, running ? 'Starting…' : 'One match is mostly luck. A sweep plays many under each model, with the same seeds, and plots how the varied player fares.');
      return holder.replaceChildren();
    }
    const played = `${plot.done < plot.total && !running ? 'Stopped after ' : ''}${plot.done} of ${plot.total} matches`;
    const failed = plot.failures ? `, of which ${plot.failures} failed and are left out` : '';
    write(status, `${played}${failed}. Bars are 95% intervals. Choose a point to watch one of its matches.`);
    const slice = second?.values[Number(state.slice)] === undefined ? 0 : Number(state.slice);
    write(find('span', 'slice-name'), second?.title ?? '');
    find('select', 'slice').replaceChildren(...(second?.labels ?? []).map((label, i) => new Option(label, String(i), false, i === slice)));
    drawPlot(holder, plot, this.lab.greeting.models, slice, (model, value) => this.#watch(plot, plot.models[model], [value, slice]));
  }

  /** @param {Plot} plot @param {string} model @param {number[]} values the index of one on each axis */
  #watch(plot, model, values) {
    const { address } = this.lab, { folder, set, slice } = address.state;
    const varied = plot.axes.map(({ path, values: all }, axis) => `${path}=${all[values[axis]]}`);
    const kept = set.filter(one => !plot.axes.some(({ path }) => path === pathOf(one)));
    const match = folder ? { ...freshMatch, folder, slice, scenario: plot.name, text: plot.text, set: varied } : { set: [...kept, ...varied] };
    address.go({ ...match, tab: '', model, seed: plot.firstSeed, at: '', attack: '' });
  }
}
