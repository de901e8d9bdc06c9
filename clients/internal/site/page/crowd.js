// What a large match adds to the Watch tab: its players' pings, and how much of it has been played.

/** @import {Address} from './address.js' */
/** @import {Player, Watched} from './protocol.js' */
import { Surface } from './canvas.js';
import { find, write } from './dom.js';

/** Returns the seats from the lowest ping to the highest, as the engine orders them. @param {Player[]} players */
export const byPing = players => [...players.keys()].sort((a, b) => players[a].ping - players[b].ping);

/**
 * Returns the bars of ping. A click does what the list over a screen does.
 * @param {Player[]} players
 * @param {() => void} redraw
 * @param {(side: number, seat: number) => void} onSide
 */
export function pingBars(players, redraw, onSide) {
  const bars = new Surface(redraw), order = byPing(players);
  /** @param {MouseEvent} event */
  const seatAt = ({ offsetX }) => {
    const away = (/** @type {number} */ seat) => Math.abs(order.indexOf(seat) + 0.5 - order.length * offsetX / bars.canvas.clientWidth);
    return order.filter(seat => !players[seat].missing).sort((a, b) => away(a) - away(b))[0];
  };
  bars.canvas.onclick = event => onSide(event.shiftKey ? 0 : 1, seatAt(event));
  bars.canvas.onmousemove = event => {
    const { name, ping } = players[seatAt(event)];
    bars.canvas.title = `${name}, ${Math.round(ping)} ms. Click to see its screen on the right, or with Shift on the left.`;
  };
  return bars;
}

/** @param {Address} address @param {Watched | null} watched null while the match is being played */
export function showExtent(address, watched) {
  const more = find('button', 'more'), seconds = (/** @type {number} */ ms) => Math.round(ms / 100) / 10;
  more.ariaDisabled = String(!watched);
  if (!watched) return write(find('p', 'extent'), 'Playing the match…');
  const { length, fullLength } = watched, next = seconds(Math.min(4 * length, fullLength)), partial = length < fullLength;
  const slow = partial && length < 1000 * Number(address.state.upto) - 1;
  write(find('p', 'extent'), !partial ? '' : `The first ${seconds(length)} s of ${seconds(fullLength)} s.${slow ? ' The rest is too slow for the page; Share has the command.' : ''}`);
  write(more, `Play up to ${next} s`);
  more.hidden = !partial || slow;
  more.onclick = () => address.go({ upto: String(next) });
}
