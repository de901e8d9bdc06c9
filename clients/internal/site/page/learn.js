// The lesson page. Its state is in its address: lesson, lang, theme, guess and control.NAME.

/** @import {Lesson, Methods, Taught} from './learn-protocol.js' */
/** @import {Words} from './learn-words.js' */
import { isDark } from './canvas.js';
import { find, make, onNewKey, write } from './dom.js';
import { Engine, Stopped } from './engine.js';
import { Controls } from './learn-controls.js';
import { Picture } from './learn-picture.js';
import { Reading, questionOf } from './learn-prose.js';
import { fill, wordsOf } from './learn-words.js';

/** @typedef {'start' | 'play' | 'rest' | null} Cue What the playhead does once a change is on show. */

/** @type {Lesson[]} */
let lessons = [];
let state = new URLSearchParams(location.hash.slice(1));
/** @type {{key: string, taught: Taught} | null} The run that the engine has. */
let run = null;
/** @type {Cue} */
let cue = null;
let [busy, stale, addressTimer] = [false, false, 0];
const newPage = onNewKey();

/** @param {string} text empty to take the notice away */
function notify(text) {
  write(find('p', 'problem'), text);
  find('p', 'problem').hidden = !text;
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Stopped)) notify(error instanceof Error ? error.message : String(error));
}

const languages = () => [...new Set(lessons.flatMap(lesson => lesson.texts.map(text => text.language)))];

function language() {
  const wanted = [state.get('lang') ?? '', ...navigator.languages].flatMap(tag => [tag, tag.split('-')[0]]);
  return wanted.find(tag => languages().includes(tag)) ?? languages()[0] ?? 'en';
}

/** @param {Lesson} lesson */
const textOf = ({ texts }) => texts.find(text => text.language === language()) ?? texts[0];

/** Returns the address of a lesson as it opens, or with no name that of the contents. */
function linkTo(name = '') {
  const kept = [...state].filter(([key]) => key === 'lang' || key === 'theme');
  return `#${new URLSearchParams(name ? [['lesson', name], ...kept] : kept)}`;
}

/** @param {Record<string, string>} changes @param {Cue} then */
function change(changes, then) {
  for (const [key, value] of Object.entries(changes)) state.set(key, value);
  cue = then ?? cue;
  // Safari allows 100 changes of address in 30 s.
  addressTimer ||= setTimeout(() => {
    addressTimer = 0;
    history.replaceState(null, '', `#${state}`);
  }, 320);
  return refresh();
}

/** Shows the latest state, and skips those that a drag passed through while a match was run. */
async function refresh() {
  stale = true;
  if (busy) return;
  busy = true;
  find('article', 'lesson').ariaBusy = 'true';
  while (stale && lessons.length) {
    stale = false;
    await show().catch(report);
  }
  busy = false;
  find('article', 'lesson').ariaBusy = 'false';
}

/** @param {Words} words */
function showFrame(words) {
  const root = document.documentElement;
  [root.lang, root.dataset.theme] = [language(), ['light', 'dark'].find(theme => theme === state.get('theme')) ?? ''];
  for (const element of document.querySelectorAll('[data-word]')) write(element, words[/** @type {Exclude<keyof Words, 'panels'>} */ (element.getAttribute('data-word'))]);
  Object.assign(find('button', 'theme'), { ariaLabel: words.dark, ariaPressed: String(isDark()) });
  find('a', 'to-contents').href = linkTo();
  find('select', 'language').value = language();
}

function showContents() {
  const chapters = new Map(lessons.map(lesson => [textOf(lesson).chapter, make('ul')]));
  lessons.forEach((lesson, i) => chapters.get(textOf(lesson).chapter)?.append(
    make('li', {}, make('a', { href: linkTo(lesson.name) }, make('span', { className: 'figure' }, String(i + 1)), textOf(lesson).title))));
  find('div', 'chapters').replaceChildren(...[...chapters].map(([chapter, list]) => make('section', {}, make('h3', {}, chapter), list)));
}

/** @param {Lesson} lesson */
function showPlace(lesson) {
  const index = lessons.indexOf(lesson), [before, after] = [lessons[index - 1], lessons[index + 1]];
  write(find('p', 'place'), [textOf(lesson).chapter, `${index + 1} / ${lessons.length}`].filter(Boolean).join(' · '));
  find('nav', 'neighbours').replaceChildren(
    ...before ? [make('a', { href: linkTo(before.name), rel: 'prev' }, `← ${textOf(before).title}`)] : [],
    ...after ? [make('a', { href: linkTo(after.name), rel: 'next' }, `${textOf(after).title} →`)] : []);
}

/** @param {Lesson} lesson @param {Taught} taught @param {Words} words */
function showCommand(lesson, { command, file, match }, words) {
  const text = file && lesson.files?.[match.scenario] || '';
  write(find('pre', 'command'), command);
  Object.assign(find('a', 'save'), { hidden: !file, download: file, href: `data:text/yaml,${encodeURIComponent(text)}`, textContent: fill(words.save, file) });
  const inLab = [['scenario', file || match.scenario], ['model', match.model], ['seed', String(lesson.seed)], ['set', 'models=all'], ...match.sets.map(set => ['set', set])];
  find('a', 'to-lab').href = `index.html#${new URLSearchParams(file ? [...inLab, ['text', text]] : inLab)}`;
}

async function show() {
  const words = wordsOf(language()), name = state.get('lesson') ?? '', lesson = lessons.find(one => one.name === name);
  showFrame(words);
  notify(name && !lesson ? fill(words.unknown, name) : '');
  document.title = `${lesson ? textOf(lesson).title : words.lessons} · synclab`;
  if (lesson) await showLesson(lesson, words);
  else {
    picture.release();
    showContents();
  }
  [find('section', 'contents').hidden, find('article', 'lesson').hidden] = [Boolean(lesson), !lesson];
  newPage(name, () => {
    scrollTo(0, 0);
    find('h2', lesson ? 'title' : 'contents-title').focus({ preventScroll: true });
  });
}

/** @param {Lesson} lesson @param {Words} words */
async function showLesson(lesson, words) {
  const text = textOf(lesson), stated = lesson.controls.some(({ name }) => state.has(`control.${name}`));
  const chosen = Object.fromEntries(lesson.controls.map(({ name, choices, start }) =>
    [name, choices.find(choice => choice.name === state.get(`control.${name}`))?.name ?? start]));
  const guess = state.get('guess') || (stated || !questionOf(text) ? 'skip' : ''), key = JSON.stringify([lesson.name, chosen]);
  controls.show(lesson, text, chosen);
  if (run?.key !== key) {
    picture.release();
    run = null;
    run = { key, taught: await engine.call('teach', { name: lesson.name, chosen }) };
  }
  find('div', 'words').lang = find('div', 'always').lang = text.language;
  showPlace(lesson);
  reading.show(text, words, run.taught, guess, lesson.controls.some(({ name, start }) => chosen[name] !== start));
  showCommand(lesson, run.taught, words);
  picture.show(lesson, run.taught, words, !guess);
  if (cue) picture.cue(guess ? cue : 'start');
  if (!stale) cue = null;
}

/** @type {Engine<Methods>} */
const engine = new Engine('engine', {
  async onStart() {
    [lessons, run, cue] = [await engine.call('lessons', {}).catch(report) ?? [], null, 'rest'];
    const nameOf = (/** @type {string} */ tag) => new Intl.DisplayNames([tag], { type: 'language' }).of(tag) ?? tag;
    find('select', 'language').replaceChildren(...languages().map(tag => new Option(nameOf(tag), tag)));
    find('select', 'language').hidden = languages().length < 2;
    await refresh();
    find('p', 'starting').hidden = true;
  },
  onStop(reason) {
    const words = wordsOf(language());
    picture.release();
    notify(engine.exported || reason ? fill(words.failed, reason) : fill(words.stopped, location.host));
    find('p', 'starting').hidden = true;
  },
});
const reading = new Reading(async guess => {
  await change({ guess }, 'play');
  // In one column the picture comes first, and beside the words it stays in view by itself.
  if (getComputedStyle(find('div', 'stage')).display === 'contents') find('div', 'controls').scrollIntoView();
  else find('div', 'told').scrollIntoView({ block: 'nearest' });
});
const controls = new Controls((control, choice) => change({ [`control.${control.name}`]: choice }, control.slider ? 'rest' : 'play'));
const picture = new Picture(engine, { onLook: () => state.has('guess') || change({ guess: 'skip' }, null), onError: report });

find('select', 'language').onchange = () => change({ lang: find('select', 'language').value }, null);
find('button', 'theme').onclick = () => change({ theme: isDark() ? 'light' : 'dark' }, null);
addEventListener('popstate', () => {
  clearTimeout(addressTimer);
  [state, addressTimer, cue] = [new URLSearchParams(location.hash.slice(1)), 0, 'rest'];
  refresh();
});
