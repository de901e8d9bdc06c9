// Starts the page, and keeps what it shows in step with its address.

/** @import {State} from './address.js' */
/** @import {Lab, Tab} from './lab.js' */
/** @import {Greeting, Methods, Request, Setup} from './protocol.js' */
import { Address, freshMatch, isListed, sidesOf } from './address.js';
import { Chrome, tabOf } from './chrome.js';
import { find, write } from './dom.js';
import { Editor } from './editor.js';
import { Engine, Stopped } from './engine.js';
import { Files } from './files.js';
import { Play } from './play.js';
import { Settings, showChanges } from './settings.js';
import { share } from './share.js';
import { Sweep } from './sweep.js';
import { Watch } from './watch.js';

/** @param {string} text empty to take the notice away @param {'mild' | 'error' | 'stuck'} kind with stuck, the address cannot be shown */
function notify(text, kind) {
  const notice = find('div', 'problem');
  write(find('p', 'problem-text'), text);
  notice.hidden = !text;
  notice.classList.toggle('mild', kind === 'mild');
  find('button', 'problem-reset').hidden = kind !== 'stuck';
}

/** @param {unknown} error @param {'error' | 'stuck'} [kind] */
function report(error, kind = 'error') {
  if (!(error instanceof Stopped)) notify(error instanceof Error ? error.message : String(error), kind);
}

/** Returns the models to run, of those that the scenario is meant for. @param {State} state @param {Setup} setup */
function modelsOf(state, setup) {
  const all = setup.models.map(({ name }) => name), named = all.filter(name => state.model === 'all' || state.model.split(',').includes(name));
  return { sweep: all, play: [named[0] ?? all[0]], watch: named.length ? named : [all[0]] }[tabOf(state)];
}

class Page {
  /** @type {{key: string, setup: Setup} | null} */
  #described = null;
  #stale = false;
  #busy = false;

  /** @param {Engine<Methods>} engine @param {Greeting} greeting */
  constructor(engine, greeting) {
    const address = new Address(greeting.address, () => this.refresh());
    /** @type {Lab} */
    this.lab = { engine, greeting, address, report, tell: note => notify(note, 'mild') };
    const { lab } = this;
    this.chrome = new Chrome(lab);
    this.tabs = { watch: new Watch(lab), play: new Play(lab), sweep: new Sweep(lab) };
    const files = new Files(lab, {
      lastPlayer: () => this.#described?.setup.players?.at(-1)?.name ?? 'all',
      onRecording: () => this.forget(),
      onFolder: plot => { this.tabs.sweep.folder = plot; },
    });
    this.settings = new Settings(lab, (file, player) => files.open(file, player));
    this.editor = new Editor(address);
    find('button', 'share').onclick = () => this.#described && share(lab, this.tabs[tabOf(address.state)], this.tabs.watch, this.#described.setup);
    find('button', 'problem-close').onclick = () => notify('', 'error');
    find('button', 'problem-reset').onclick = () => {
      const { scenario } = address.state;
      address.go({ ...freshMatch, scenario: isListed(greeting, scenario) ? scenario : '' });
    };
  }

  /** Drops all that the page assumes the engine to hold. */
  forget() {
    this.#described = null;
    for (const tab of Object.values(this.tabs)) tab.forget();
  }

  /** Shows the latest state. Those that come while the engine works are skipped, so a drag never falls behind. */
  async refresh() {
    const { address, greeting } = this.lab, holder = find('div', 'lab');
    if (!address.state.scenario && !address.state.recording) return address.amend({ scenario: greeting.groups[0].scenarios[0] });
    this.chrome.showState(address.state);
    this.#stale = true;
    if (this.#busy) return;
    holder.ariaBusy = String(this.#busy = true);
    while (this.#stale) {
      this.#stale = false;
      holder.classList.remove('outdated');
      await this.#show(address.state).catch(error => {
        holder.classList.add('outdated');
        report(error, 'stuck');
      });
    }
    holder.ariaBusy = String(this.#busy = false);
  }

  /** @param {State} state */
  async #show(state) {
    /** @type {Tab} */
    const current = this.tabs[tabOf(state)];
    for (const tab of Object.values(this.tabs)) if (tab !== current) tab.hide();
    /** @type {Request} */
    const request = {
      scenario: state.scenario, text: state.text, preset: state.preset, sets: state.set, seed: state.seed, models: [],
      recording: current === this.tabs.watch ? state.recording : '',
    };
    const key = JSON.stringify(request);
    if (key !== this.#described?.key) {
      showChanges(this.lab);
      this.#described = { key, setup: await this.lab.engine.call('describe', request) };
      // A recording may have the name of an earlier one.
      if (request.recording) current.forget();
    }
    // Controls that are being worked must not be set back to an older state.
    const { setup } = this.#described, latest = !this.#stale;
    if (latest) this.editor.show(setup);
    if (!find('button', 'problem-reset').hidden) notify('', 'error');
    if (setup.problem && (state.panel !== 'editor' || state.recording)) throw new Error(setup.problem);
    if (setup.problem) return;
    // The address always names a crowd's sides, or they would change as a slider changed who is slowest.
    if (setup.crowd && !sidesOf(state, setup)) return latest ? this.lab.address.amend({ sides: setup.crowd.join() }) : undefined;
    const match = { state, setup, request: { ...request, models: modelsOf(state, setup) } };
    if (latest) this.chrome.showMatch(match);
    if (latest && state.panel === 'settings' && !state.recording) this.settings.show(match);
    await current.show(match);
  }
}

/** @type {Page | null} */
let page = null;

/** @type {Engine<Methods>} */
const engine = new Engine('engine', {
  async onStart() {
    try {
      const greeting = await engine.call('hello', {});
      page ??= new Page(engine, greeting);
    } catch (error) {
      return report(error);
    }
    find('p', 'stopped').hidden = find('p', 'starting').hidden = true;
    find('div', 'lab').hidden = false;
    page.refresh();
  },
  onStop(reason) {
    const kept = 'What you typed is kept here and in the address.';
    const stopped = `synclab has stopped. ${kept} The page goes on if you run its command again with --listen ${location.host}`;
    write(find('p', 'stopped'), engine.exported ? `The engine has stopped (${reason}). ${kept} Reload the page to start it again.`
      : reason ? `synclab refuses this page: ${reason}. ${kept}` : stopped);
    find('p', 'stopped').hidden = false;
    find('p', 'starting').hidden = true;
    page?.forget();
  },
});
