// The host's side of the room: the invitation, the model, and everyone's screen with its link under it.

/** @import {Board, Hosting, Invite, Room, Row} from './room-protocol.js' */
import { Frames, Screen, nobody } from './canvas.js';
import { Slider, find, make, segments, tint, write } from './dom.js';
import { linkKeys, scales } from './links.js';

/** The most screens that are not a crowd, whose screens are smaller. */
const fewScreens = 6;

/** The three sliders of one seat's link, or with nobody of every seat's. */
class LinkSliders {
  /** Counts the changes on their way. Until they are back, the board has older values than the sliders. */
  #unanswered = 0;

  /** @param {Room} room @param {number} seat @param {string} whose */
  constructor(room, seat, whose) {
    this.sliders = linkKeys.map(key => {
      const slider = new Slider(key, scales[key], async value => {
        this.#unanswered++;
        await room.engine.call('setLink', { seat, [key]: value }).catch(room.report);
        this.#unanswered--;
      });
      Object.assign(slider.input, { name: key, ariaLabel: `${whose} ${key}` });
      return slider;
    });
    this.elements = this.sliders.map(slider => slider.element);
  }

  /** @param {Row[]} rows of the seats that it stands for */
  show(rows) {
    if (this.#unanswered || !rows.length) return;
    linkKeys.forEach((key, i) => {
      const values = rows.map(row => row[key]), slider = this.sliders[i];
      slider.show(Math.min(...values));
      if (new Set(values).size > 1) slider.input.ariaValueText = slider.figure.textContent = 'mixed';
    });
  }
}

/** One player's screen, its link, and the button that removes it. */
class Card {
  #state = make('span', { className: 'soft' });

  /** @param {Room} room @param {Row} row */
  constructor(room, { seat, name, colour }) {
    this.seat = seat;
    this.name = name;
    this.screen = new Screen(() => {}, colour);
    this.link = new LinkSliders(room, seat, `${name}'s`);
    const remove = make('button', { className: 'quiet', ariaLabel: `Remove ${name}` }, 'Remove');
    remove.onclick = () => room.engine.call('remove', seat).then(room.refresh).catch(room.report);
    this.screen.title.append(make('bdi', {}, name));
    this.screen.figure.dataset.seat = String(seat);
    this.screen.figure.append(tint(make('div', { className: 'settings' }, ...this.link.elements, make('div', { className: 'row' }, this.#state, remove)), colour));
  }

  /** @param {Row} row */
  show(row) {
    this.link.show([row]);
    write(this.#state, row.presence !== 'playing' ? row.presence : row.bot ? 'bot' : `+${Math.round(row.delay)} ms real`);
  }
}

export class Host {
  /** @type {Card[]} In order of seat. */
  #cards = [];
  #world = new Screen(() => {});
  #model = '';

  /** @param {Room} room @param {Hosting} hosting */
  constructor(room, { invites, models, seats, bots, aspect }) {
    const { engine, refresh, report } = this.room = room;
    this.seats = seats;
    this.frames = new Frames(() => this.#draw(), report);
    this.everyLink = new LinkSliders(room, nobody, "Everyone's");
    find('div', 'all-links').append(...this.everyLink.elements);
    find('div', 'screens').append(this.#world.figure);
    find('div', 'screens').style.setProperty('--aspect', String(aspect || 1));
    find('section', 'host').hidden = false;

    const setModel = (/** @type {string} */ model) => engine.call('setModel', model).then(refresh).catch(report);
    find('div', 'models').append(...segments('model', models.map(({ name, summary }) => ({ value: name, text: name, title: summary })), setModel));
    find('button', 'restart').onclick = () => setModel(this.#model);
    find('button', 'add-bot').onclick = () => engine.call('addBot', {}).then(refresh).catch(report);
    find('button', 'add-bot').hidden = !bots;
    const showLinks = find('input', 'show-links');
    showLinks.onchange = () => find('div', 'screens').classList.toggle('bare', !showLinks.checked);

    const network = find('select', 'network');
    network.append(...invites.map(({ link }) => new Option(new URL(link).hostname)));
    network.onchange = () => showInvite(invites[network.selectedIndex]);
    find('label', 'networks').hidden = invites.length < 2;
    showInvite(invites[0]);
  }

  async start() {
    this.frames.request();
  }

  /** @param {Board} board */
  show({ model, rows }) {
    this.#model = model;
    for (const input of find('div', 'models').querySelectorAll('input')) input.checked = input.value === model;
    write(find('span', 'seats'), `${rows.filter(row => row.presence !== 'away').length} of ${this.seats} seats taken`);
    find('div', 'all').hidden = rows.length < 2;
    find('div', 'screens').classList.toggle('crowd', rows.length >= fewScreens);
    this.everyLink.show(rows);

    // A card that stays is not moved, or a newcomer would take a slider out of the host's hand.
    const former = this.#cards;
    let before = this.#world.figure;
    this.#cards = rows.map(row => {
      const card = former.find(({ seat, name }) => seat === row.seat && name === row.name) ?? new Card(this.room, row);
      if (!card.screen.figure.isConnected) before.after(card.screen.figure);
      before = card.screen.figure;
      card.show(row);
      return card;
    });
    for (const card of former.filter(card => !this.#cards.includes(card))) card.screen.figure.remove();
  }

  async #draw() {
    const shown = [{ seat: nobody, screen: this.#world }, ...this.#cards], wanted = shown.map(({ seat, screen }) => ({ viewer: seat, canvas: screen.size() }));
    const pictures = await this.room.engine.call('screens', wanted);
    shown.forEach(({ screen }, i) => screen.paint(pictures[i], wanted[i].canvas));
    this.frames.request();
  }
}

/** @param {Invite} invite */
function showInvite({ link, code, local }) {
  Object.assign(find('a', 'invitation'), { href: link, textContent: link });
  Object.assign(find('img', 'code'), { src: `data:image/png;base64,${code}`, hidden: local });
  find('p', 'local').hidden = !local;
}
