// The controls round the tabs. Each only changes the address, and then shows what the address says.

/** @import {State} from './address.js' */
/** @import {Lab, Match} from './lab.js' */
import { freshMatch, isListed } from './address.js';
import { isDark } from './canvas.js';
import { buttons, find, make, onNewKey, segments, write } from './dom.js';

/** @param {State} state */
export const tabOf = ({ tab }) => tab === 'play' || tab === 'sweep' ? tab : 'watch';

export class Chrome {
  #newModels = onNewKey();
  /** The built-in to turn to for a tab that needs bots, or empty to stay. */
  #withBots = '';
  /** The entry for a file or a recording, which the list of scenarios lacks. */
  #opened = new Option('', '');

  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    const { address, greeting } = lab, scenarios = find('select', 'scenario');
    scenarios.append(this.#opened, ...greeting.groups.map(group => make('optgroup', { label: group.name }, ...group.scenarios.map(name => new Option(name, name)))));
    scenarios.onchange = () => scenarios.value && address.go({ ...freshMatch, scenario: scenarios.value });

    for (const button of buttons('[data-tab]')) {
      const tab = button.dataset.tab === 'watch' ? '' : button.dataset.tab;
      button.onclick = () => {
        const { scenario, folder, set, preset, seed } = address.state, turns = tab && this.#withBots && !folder;
        if (turns && (set.length || preset || seed)) lab.tell(`${scenario} has no bots, so this is ${this.#withBots}, without your changes. Back returns to them.`);
        address.go({ tab, attack: '', ...tab && { recording: '' }, ...turns && { ...freshMatch, scenario: this.#withBots } });
      };
    }
    for (const button of buttons('[data-show]')) {
      button.onclick = () => {
        const shown = new Set(address.state.show.split(',').filter(Boolean)), { show = '' } = button.dataset;
        if (!shown.delete(show)) shown.add(show);
        address.go({ show: [...shown].join() });
      };
    }
    for (const button of buttons('[data-panel]')) {
      button.onclick = () => {
        address.go({ panel: address.state.panel === button.dataset.panel ? '' : button.dataset.panel });
        if (address.state.panel) find('h2', 'panel-title').focus();
      };
    }
    find('button', 'panel-close').onclick = () => {
      buttons('[data-panel][aria-pressed=true]').find(button => button.offsetParent)?.focus();
      address.go({ panel: '' });
    };
    for (const button of buttons('[data-close]')) button.onclick = () => button.closest('dialog')?.close();
    find('button', 'present').onclick = () => address.go(address.state.present ? { present: '' } : { present: '1', tab: '', panel: '', at: '' });
    find('button', 'theme').onclick = () => address.amend({ theme: isDark() ? 'light' : 'dark' });
  }

  /** Shows all that needs no word from the engine. @param {State} state */
  showState(state) {
    const root = document.documentElement, tab = tabOf(state), scenarios = find('select', 'scenario');
    root.dataset.theme = ['light', 'dark'].includes(state.theme) ? state.theme : '';
    find('button', 'theme').ariaPressed = String(isDark());
    find('button', 'present').ariaPressed = String(root.classList.toggle('presenting', Boolean(state.present)));
    for (const button of buttons('[data-tab]')) {
      button.ariaCurrent = String(button.dataset.tab === tab);
      find('section', button.dataset.tab ?? '').hidden = button.dataset.tab !== tab;
    }
    for (const button of buttons('[data-show]')) button.ariaPressed = String(state.show.split(',').includes(button.dataset.show ?? ''));
    for (const button of buttons('[data-panel]')) button.ariaPressed = String(button.dataset.panel === state.panel);
    for (const button of buttons(':is([data-panel], [data-show=figures])')) button.hidden = Boolean(state.recording);

    const panel = find('aside', 'panel'), editing = state.panel === 'editor';
    panel.hidden = !state.panel || Boolean(state.recording);
    find('div', 'settings').hidden = panel.classList.toggle('wide', editing);
    find('div', 'editor').hidden = !editing;
    write(find('h2', 'panel-title'), editing ? 'Edit the scenario' : 'Settings');

    const known = isListed(this.lab.greeting, state.scenario), stored = tab === 'sweep' && state.folder ? `${state.folder} (a saved sweep)` : state.recording;
    this.#opened.text = stored || (known ? `${state.scenario} (edited)` : state.scenario);
    this.#opened.hidden = known && !stored && state.text === null;
    find('button', 'revert').disabled = !known || state.text === null;
    scenarios.value = this.#opened.hidden ? state.scenario : '';
    find('div', 'models').hidden = tab === 'sweep';
  }

  /** @param {Match} match */
  showMatch({ state, setup, request }) {
    document.title = `${setup.name} · ${request.models.join(', ')} · synclab`;
    this.#withBots = setup.withBots;
    const choices = setup.models.map(({ name, summary }) => ({ value: name, text: name, title: summary })), holder = find('div', 'models');
    if (choices.length > 1 && tabOf(state) === 'watch') choices.push({ value: 'all', text: 'Side by side', title: 'Every model, on one clock (G)' });
    this.#newModels(choices, () => holder.replaceChildren(...segments('model', choices, model => this.lab.address.go({ model, attack: '' }))));
    for (const input of holder.querySelectorAll('input')) input.checked = input.value === (request.models.length > 1 ? 'all' : request.models[0]);
  }
}
