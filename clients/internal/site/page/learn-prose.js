// A lesson's words: its Markdown, its question and its outcomes.

/** @import {Prose, Section, Taught, Text} from './learn-protocol.js' */
/** @import {Words} from './learn-words.js' */
import { find, make, onNewKey, write } from './dom.js';

const tags = /** @type {const} */ (['p', 'h3', 'blockquote', 'pre', 'ul', 'ol', 'li', 'em', 'strong', 'code', 'table', 'tr', 'th', 'td']);

/** @param {Prose[]} nodes @returns {(HTMLElement | string)[]} */
function render(nodes) {
  return nodes.map(({ kind, text = '', children = [] }) => {
    if (kind === 'text') return text;
    if (kind === 'a') return make('a', { href: text, rel: 'noreferrer' }, ...render(children));
    const element = make(tags.find(tag => tag === kind) ?? 'span', {}, ...render(children));
    if (kind === 'figure') Object.assign(element, { className: 'figure' }).dataset.figure = text;
    return kind === 'table' ? make('div', { className: 'result' }, element) : element;
  });
}

/** @param {Section} section @param {string} kind what stands above its heading */
const headed = ({ heading, body }, kind) => [
  make('h3', {}, ...kind ? [make('span', { className: 'kind' }, kind)] : [], ...render(heading)),
  ...body.length ? [make('div', { className: 'prose' }, ...render(body))] : [],
];

/** @param {Text} text */
export const questionOf = text => text.sections.find(section => section.name === 'guess');

export class Reading {
  #newText = onNewKey();
  #newOutcome = onNewKey();
  /** @type {HTMLButtonElement[]} */
  #answers = [];
  #skip = make('button', { className: 'quiet', id: 'skip' });
  #verdict = make('p', { className: 'soft' });

  /** @param {(guess: string) => void} onGuess takes the index of an answer, or "skip" */
  constructor(onGuess) {
    this.onGuess = onGuess;
    this.#skip.onclick = () => onGuess('skip');
  }

  /** @param {Text} text @param {Words} words @param {Taught} taught @param {string} guess empty while the outcome is withheld @param {boolean} moved whether any control is */
  show(text, words, taught, guess, moved) {
    const question = questionOf(text), answers = question?.answers ?? [];
    this.#newText([text, words], () => {
      write(find('h2', 'title'), text.title);
      find('div', 'intro').replaceChildren(...render(text.intro));
      write(this.#skip, words.skip);
      this.#answers = answers.map(answer => make('button', {}, make('span', {}, ...render(answer.words))));
      find('section', 'guess').hidden = !question;
      if (question) find('section', 'guess').replaceChildren(...headed(question, words.guess), make('div', { className: 'row' }, ...this.#answers, this.#skip), this.#verdict);
    });
    const picked = guess ? answers[Number(guess)] : undefined;
    this.#answers.forEach((button, i) => {
      button.className = !guess ? '' : answers[i].right ? 'right' : answers[i] === picked ? 'wrong' : '';
      button.hidden = Boolean(guess) && !button.className;
      // The answer is to a run that is no longer on show, and must not seem to judge this one.
      button.classList.toggle('past', Boolean(guess) && moved);
      button.ariaDisabled = String(Boolean(guess));
      button.onclick = guess ? null : () => this.onGuess(String(i));
    });
    this.#skip.hidden = Boolean(guess);
    write(this.#verdict, guess && moved ? words.opening : '');

    const { told } = taught, sections = guess ? text.sections : [];
    this.#newOutcome([text, words, told, !guess], () => {
      find('div', 'always').replaceChildren(...sections.filter(section => !section.name).map(section => make('section', { className: 'card' }, ...headed(section, ''))));
      find('div', 'told').replaceChildren(...sections.flatMap(section => told.filter(({ name }) => name === section.name).map(({ name, kind }) => {
        const card = make('section', { className: 'card outcome' }, ...headed(section, kind === 'note' ? '' : words[kind]));
        Object.assign(card.dataset, { kind, outcome: name });
        return card;
      })));
    });
    for (const figure of find('article', 'lesson').querySelectorAll('span')) {
      if (figure.dataset.figure) write(figure, taught.figures[figure.dataset.figure] ?? '–');
    }
  }
}
