// A lesson's one or two controls.

/** @import {Control, Lesson, Text} from './learn-protocol.js' */
import { Slider, find, make, onNewKey, segments } from './dom.js';

export class Controls {
  #rebuild = onNewKey();
  /** @type {((chosen: Record<string, string>) => void)[]} */
  #setters = [];

  /** @param {(control: Control, choice: string) => void} onChoose */
  constructor(onChoose) {
    this.onChoose = onChoose;
  }

  /** @param {Lesson} lesson @param {Text} text @param {Record<string, string>} chosen */
  show({ controls, texts: [original] }, text, chosen) {
    const labels = new Map(Object.entries({ ...original.labels, ...text.labels }));
    this.#rebuild([controls, [...labels]], () => {
      this.#setters = [];
      find('div', 'controls').replaceChildren(...controls.map(control => control.slider ? this.#slider(control, labels) : this.#choice(control, labels)));
    });
    for (const set of this.#setters) set(chosen);
  }

  /** @param {Control} control @param {Map<string, string>} labels */
  #slider(control, labels) {
    const { name, unit } = control, stops = control.choices.map(choice => Number(choice.name));
    const slider = new Slider(labels.get(name) ?? name, { min: stops[0], max: Math.max(...stops), step: stops[1] - stops[0], unit }, value => this.onChoose(control, String(value)));
    slider.input.name = name;
    this.#setters.push(chosen => slider.show(Number(chosen[name])));
    return slider.element;
  }

  /** @param {Control} control @param {Map<string, string>} labels */
  #choice(control, labels) {
    const { name } = control, label = labels.get(name) ?? name;
    const choices = control.choices.map(choice => ({ value: choice.name, text: labels.get(`${name}.${choice.name}`) ?? choice.name }));
    const group = make('div', { className: 'segments', role: 'radiogroup', ariaLabel: label }, ...segments(name, choices, value => this.onChoose(control, value)));
    this.#setters.push(chosen => group.querySelectorAll('input').forEach(input => { input.checked = input.value === chosen[name]; }));
    return make('div', { className: 'choice' }, label, group);
  }
}
