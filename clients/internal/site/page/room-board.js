// The scoreboard: a table in order of ping, with a bar for that and a bar for damage.

/** @import {Board, Row, Score} from './room-protocol.js' */
import { find, make, onNewKey, tint } from './dom.js';

/** A rate means little before this many milliseconds of play. */
const leastPlay = 5000;

const newBoard = onNewKey(), newEarlier = onNewKey();

/** @param {Row} row */
const rateOf = ({ dealt, played }) => played < leastPlay ? 0 : dealt / played * 60_000;

/** @param {Row} row */
const pingOf = ({ meanPing, ping, played }) => Math.round(played ? meanPing : ping);

/** @param {string} text @param {number} share */
function bar(text, share) {
  const cell = make('td', { className: 'bar' }, text);
  cell.style.setProperty('--share', String(share || 0));
  return cell;
}

/**
 * @param {Row[]} rows
 * @param {boolean} live whether the rows say who is here
 * @param {number} [own] the seat of this page
 */
function lines(rows, live, own) {
  const mostPing = Math.max(...rows.map(pingOf)), mostRate = Math.max(...rows.map(rateOf));
  // Pings that are nearly equal would keep changing places.
  return rows.toSorted((a, b) => Math.round(pingOf(a) / 10) - Math.round(pingOf(b) / 10)).map(row => {
    const notes = [row.seat === own && 'you', live && row.presence !== 'playing' && row.presence].filter(Boolean).join(', ');
    const line = make('tr', {},
      make('th', { scope: 'row', title: row.name }, make('div', { className: 'dot' }, make('bdi', {}, row.name), make('small', {}, notes))),
      bar(`${pingOf(row)} ms`, pingOf(row) / mostPing),
      bar(row.played < leastPlay ? '–' : rateOf(row).toFixed(1), rateOf(row) / mostRate),
      ...[row.dealt, row.taken, `${row.hits}/${row.attacks}`].map(figure => make('td', {}, String(figure))));
    line.classList.toggle('own', row.seat === own);
    line.classList.toggle('away', live && row.presence === 'away');
    return tint(line, row.colour);
  });
}

/** @param {string} caption @param {HTMLElement[]} body */
function table(caption, body) {
  const head = ['Player', 'Mean ping', 'Damage a\u00a0minute', 'Dealt', 'Taken', 'Hits']
    .map((text, column) => make('th', { scope: 'col', className: column === 1 || column === 2 ? 'measure' : '' }, text));
  return make('div', { className: 'board' },
    make('table', {}, make('caption', {}, caption), make('thead', {}, make('tr', {}, ...head)), make('tbody', {}, ...body)));
}

/** @param {Score} score @param {number} [own] the seat of this page */
export function showScore({ board, earlier }, own) {
  newBoard([board, own], () => find('div', 'board').replaceChildren(
    board.rows.length ? table(`Now, under ${board.model}`, lines(board.rows, true, own)) : make('p', { className: 'soft' }, 'Nobody has joined yet.')));
  newEarlier(earlier, () => find('div', 'earlier').replaceChildren(
    ...earlier.toReversed().map(({ model, rows }) => table(`Earlier, under ${model}`, lines(rows, false)))));
}
