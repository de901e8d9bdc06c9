// The room's page. The secret in its address makes it the host's or a guest's.

/** @import {Room, RoomMethods} from './room-protocol.js' */
import { find, write } from './dom.js';
import { Engine, Stopped } from './engine.js';
import { showScore } from './room-board.js';
import { Guest } from './room-guest.js';
import { Host } from './room-host.js';

const scoreInterval = 500;

/** @type {Guest | Host | undefined} */
let page;
let scenario = '', connected = false, refreshing = false;

/** @param {string} id @param {string} text */
function notify(id, text) {
  write(find('p', id), text);
  find('p', id).hidden = !text;
}

/** @param {unknown} error */
function report(error) {
  if (error instanceof Stopped) return;
  write(find('p', 'problem-text'), error instanceof Error ? error.message : String(error));
  find('div', 'problem').hidden = false;
}

async function refresh() {
  const score = await engine.call('score', {});
  notify('trouble', score.trouble && `The match has stopped: ${score.trouble}. The host can start another.`);
  write(find('p', 'subject'), `${scenario} under ${score.board.model}`);
  showScore(score, page instanceof Guest ? page.seat : undefined);
  page?.show(score.board);
}

async function start() {
  const greeting = await engine.call('hello', {});
  /** @type {Room} */
  const room = { engine, report, refresh };
  [scenario, connected] = [greeting.scenario, true];
  document.title = `${scenario} · synclab room`;
  notify('stopped', '');
  find('main', 'room').hidden = false;
  if (greeting.hosting) {
    // A host's screen is often on a projector, so its address bar gets the guests' secret. This tab remembers its own.
    const { hash } = new URL(greeting.hosting.invites[0].link);
    sessionStorage.setItem(hash, secret);
    history.replaceState(null, '', hash);
  }
  page ??= greeting.hosting ? new Host(room, greeting.hosting) : new Guest(room);
  await page.start();
  await refresh();
}

// A secret has no capitals, ones or zeros, so those are slips of typing.
const secret = sessionStorage.getItem(location.hash) ?? location.hash.slice(1).toLowerCase().replaceAll('1', 'l').replaceAll('0', 'o');

/** @type {Engine<RoomMethods>} */
const engine = new Engine(`room?${new URLSearchParams({ secret })}`, {
  onStart: () => { start().catch(report); },
  onStop: reason => {
    connected = false;
    notify('stopped', reason ? `You cannot come in: ${reason}.` : 'synclab has stopped, or the network is down. What you typed is kept, and this page goes on if the room comes back.');
  },
});

setInterval(async () => {
  if (!connected || refreshing || document.hidden) return;
  refreshing = true;
  await refresh().catch(report);
  refreshing = false;
}, scoreInterval);
find('button', 'problem-close').onclick = () => { find('div', 'problem').hidden = true; };
onhashchange = () => location.reload();
