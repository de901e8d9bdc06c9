// The controls of a player's link.

/** @import {Address} from './address.js' */
/** @import {Player} from './protocol.js' */
import { Slider, tint } from './dom.js';

export const scales = {
  ping: { max: 1000, step: 10, unit: 'ms' },
  jitter: { max: 200, step: 1, unit: 'ms' },
  loss: { max: 50, step: 0.5, unit: '%' },
};

export const linkKeys = /** @type {const} */ (['ping', 'jitter', 'loss']);

/**
 * @param {Address} address
 * @param {Player} player
 * @param {keyof typeof scales} key
 * @param {string} label
 */
export function linkSlider(address, player, key, label) {
  const path = `${player.name}.${key}`, slider = new Slider(label, scales[key], value => address.set(path, value + scales[key].unit));
  slider.input.name = path;
  slider.input.ariaLabel = `${player.name}'s ${key}`;
  tint(slider.element, player.colour);
  return slider;
}

/**
 * Replaces all of a player's link, and so what its sliders had set.
 * @param {Address} address
 * @param {string} name
 * @param {string} link a profile, or a value that replays a log
 */
export function replaceLink(address, name, link) {
  address.set(`${name}.link`, link, linkKeys.map(key => `${name}.${key}`));
}

/** Whether a PATH=VALUE changes only a link, which a match can take while it is played. @param {string} set */
export const changesLink = set => /^[^=]*\.(ping|jitter|loss|link)=/.test(set);
