// The Settings panel: the preset, the seed, every link and every technique.

/** @import {Lab, Match} from './lab.js' */
/** @import {Player, Setting, Setup} from './protocol.js' */
import { sidesOf } from './address.js';
import { Slider, find, make, onNewKey, tint, write } from './dom.js';
import { linkKeys, linkSlider, replaceLink, scales } from './links.js';

/** Returns the settings that the models on show read. Those that set models apart come first. @param {Match} match */
function settingsOf({ setup, request }) {
  const read = setup.models.filter(model => request.models.includes(model.name)).flatMap(model => model.settings);
  const readers = (/** @type {Setting} */ { name }) => setup.models.filter(model => model.settings.some(other => other.name === name)).length;
  return [...new Map(read.map(setting => [setting.name, setting])).values()]
    .sort((a, b) => Number(b.switch) - Number(a.switch) || readers(a) - readers(b));
}

export class Settings {
  #newLinks = onNewKey();
  #newTechniques = onNewKey();
  /** @type {((setup: Setup) => void)[]} */
  #links = [];
  /** @type {((setting: Setting) => void)[]} */
  #techniques = [];

  /** @param {Lab} lab @param {(file: File, player: string) => void} openLog */
  constructor(lab, openLog) {
    this.lab = lab;
    this.openLog = openLog;
    const preset = find('select', 'preset'), seed = find('input', 'seed');
    preset.append(new Option('none', ''), ...lab.greeting.presets.map(({ name }) => new Option(name)));
    preset.onchange = () => lab.address.go({ preset: preset.value, attack: '' });
    seed.onchange = () => lab.address.go({ seed: seed.value.trim(), attack: '' });
  }

  /** @param {Match} match */
  show(match) {
    const { state, setup } = match, settings = settingsOf(match);
    write(find('p', 'lesson'), setup.lesson);
    write(find('p', 'preset-summary'), this.lab.greeting.presets.find(({ name }) => name === state.preset)?.summary ?? '');
    find('select', 'preset').value = state.preset;
    find('input', 'seed').value = state.seed || '1';
    // Of a crowd, only the players on show have their links here. In the Play tab that is the user.
    const seats = !setup.crowd ? [...setup.players.keys()] : state.tab === 'play' ? [setup.players[Number(state.seat)] ? Number(state.seat) : 0] : sidesOf(state, setup) ?? [];
    const paths = [...setup.paths.keys()].filter(i => setup.paths[i].between.every(seat => seats.includes(seat)));
    this.#newLinks([seats.map(seat => [seat, setup.players[seat].name]), paths.map(i => [i, setup.paths[i].between])], () => {
      this.#links = [];
      find('div', 'links').replaceChildren(...seats.map((seat, i) => this.#link(setup.players[seat], seat, i < 2)), ...paths.map(i => this.#path(setup, i)));
    });
    this.#newTechniques(settings.map(setting => setting.name), () => {
      this.#techniques = [];
      find('div', 'techniques').replaceChildren(...settings.map(setting => this.#technique(setting)));
    });
    this.#links.forEach(show => show(setup));
    this.#techniques.forEach((show, i) => show(settings[i]));
  }

  /** @param {Player} player @param {number} seat @param {boolean} open */
  #link(player, seat, open) {
    const { address, greeting } = this.lab, ownName = new Option('', '');
    const sliders = linkKeys.map(key => linkSlider(address, player, key, key));
    const profile = make('select', { ariaLabel: `${player.name}'s kind of link` }, ownName, ...greeting.profiles.map(name => new Option(name)));
    profile.onchange = () => profile.value && replaceLink(address, player.name, profile.value);
    const picker = make('input', { type: 'file', hidden: true });
    picker.onchange = () => {
      if (picker.files?.[0]) this.openLog(picker.files[0], player.name);
      picker.value = '';
    };
    this.#links.push(({ players }) => {
      linkKeys.forEach((key, i) => sliders[i].show(players[seat][key]));
      const last = address.state.set.findLast(set => set.startsWith(`${player.name}.`));
      ownName.text = players[seat].trace ? `log: ${players[seat].trace}` : 'custom';
      profile.value = greeting.profiles.find(name => last === `${player.name}.link=${name}`) ?? '';
    });
    const details = make('details', { open }, make('summary', {}, tint(make('span', { className: 'dot' }, player.name), player.colour)),
      ...sliders.map(slider => slider.element),
      make('div', { className: 'field' }, profile, make('button', { onclick: () => picker.click() }, 'Ping log…'), picker));
    details.dataset.player = player.name;
    return details;
  }

  /** @param {Setup} setup @param {number} index */
  #path({ players, paths }, index) {
    const title = `Direct path, ${paths[index].between.map(seat => players[seat].name).join(' to ')}`;
    const slider = new Slider('ping', scales.ping, value => this.lab.address.set(`paths.${index + 1}.link.ping`, `${value}ms`));
    this.#links.push(setup => slider.show(setup.paths[index].ping));
    return make('details', { open: index === 0 }, make('summary', {}, title), slider.element);
  }

  /** @param {Setting} setting */
  #technique(setting) {
    const name = `netcode.${setting.name}`, box = make('input', { type: 'checkbox', role: 'switch' });
    const choices = setting.choices.map(choice => new Option(choice));
    const control = setting.switch ? box : choices.length ? make('select', {}, ...choices) : make('input', { type: 'text', title: setting.allowed });
    control.name = name;
    control.onchange = () => this.lab.address.set(name, setting.switch ? String(box.checked) : control.value);
    this.#techniques.push(({ value }) => {
      box.checked = value === 'true';
      control.value = value;
    });
    return make('label', { className: 'technique' }, make('strong', {}, setting.name), control, make('small', {}, setting.help));
  }
}

/** Lists what the controls have changed, with a button to undo each. @param {Lab} lab */
export function showChanges({ address }) {
  const { set } = address.state, holder = find('div', 'changes'), hadFocus = holder.contains(document.activeElement);
  const undo = set.map(one => make('button', {
    ariaLabel: `Undo ${one.slice(0, 80)}`, onclick: () => address.go({ set: set.filter(other => other !== one) }),
  }, make('span', {}, one.slice(0, 80)), '×'));
  holder.replaceChildren(...set.length ? [make('h3', {}, 'Laid over the scenario'), make('div', { className: 'row' }, ...undo)] : []);
  if (hadFocus) (undo[0] ?? find('h2', 'panel-title')).focus();
}
