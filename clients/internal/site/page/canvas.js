// Draws the engine's display lists.

/** @import {Canvas, Picture, ShapeItem, Spot, TextItem} from './protocol.js' */
import { clamp, make, tint, write } from './dom.js';

/** The viewer of the confirmed world. */
export const nobody = -1;

const family = getComputedStyle(document.documentElement).fontFamily;
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

export function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === 'dark' : prefersDark.matches;
}

/**
 * The scene's colours are for white paper. For the dark, lightness is turned over and hue is kept,
 * which works for any game's painter too.
 * @param {number} rgb
 * @param {boolean} dark
 */
function cssColour(rgb, dark) {
  const [red, green, blue] = [rgb >> 16, rgb >> 8 & 255, rgb & 255];
  if (!dark) return `rgb(${red} ${green} ${blue})`;
  const light = 0.299 * red + 0.587 * green + 0.114 * blue, shift = 255 - light * 232 / 255 - light;
  return `rgb(${red + shift - 3} ${green + shift} ${blue + shift + 6})`;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} width
 * @param {number} dash as package display has it
 */
function stroke(pen, width, dash) {
  const drawn = Math.max(1.2 * dash - width, 0.01); // Round ends add the width back.
  pen.lineWidth = width;
  pen.setLineDash(dash ? [drawn, 2 * dash - drawn] : []);
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {ShapeItem} item */
function drawShape(pen, [kind, , ...n]) {
  pen.beginPath();
  switch (kind) {
    case 'clip':
      pen.rect(n[0], n[1], n[2], n[3]);
      return pen.clip();
    case 'rect':
      return pen.fillRect(n[0], n[1], n[2], n[3]);
    case 'line':
      pen.moveTo(n[0], n[1]);
      pen.lineTo(n[2], n[3]);
      return stroke(pen, n[4], n[5]);
    case 'polygon':
      for (let i = 0; i < n.length; i += 2) pen.lineTo(n[i], n[i + 1]);
      return pen.fill();
  }
  const [x, y, size, width, pitch] = n, radius = Math.max(size, 0);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  if (kind === 'disc') return pen.fill();
  if (kind === 'ring') return stroke(pen, width, pitch && Math.PI * radius / Math.max(Math.round(Math.PI * radius / pitch), 4));
  pen.save();
  pen.clip();
  pen.beginPath();
  for (let offset = -2 * radius; offset < 2 * radius; offset += Math.max(pitch * Math.SQRT2, radius / 200)) {
    pen.moveTo(x + offset - radius, y + radius);
    pen.lineTo(x + offset + radius, y - radius);
  }
  stroke(pen, width, 0);
  pen.restore();
}

/**
 * Sets a text in the middle of the room that the scene left for it in another font.
 * @param {CanvasRenderingContext2D} pen
 * @param {TextItem} item
 * @param {boolean} dark
 */
function drawText(pen, [, , x, y, width, size, weight, halo, text], dark) {
  pen.font = `${weight} ${size}px ${family}`;
  if (halo >= 0) {
    pen.strokeStyle = cssColour(halo, dark);
    pen.lineWidth = size / 5;
    pen.setLineDash([]);
    pen.strokeText(text, x + width / 2, y, width + 2);
  }
  pen.fillText(text, x + width / 2, y, width + 2);
}

/** A canvas that fills the room that the page's layout gives it. */
export class Surface {
  canvas = make('canvas', { role: 'img' });
  element = make('div', { className: 'surface' }, this.canvas);
  /** @type {Spot[]} */
  #spots = [];

  /**
   * @param {() => void} onResize
   * @param {{width: number, height: number}} usual in CSS pixels. Text and lines grow somewhat on a surface that is larger.
   */
  constructor(onResize, usual = { width: Infinity, height: Infinity }) {
    this.usual = usual;
    new ResizeObserver(onResize).observe(this.element);
  }

  /** @returns {Canvas} */
  size() {
    const { clientWidth, clientHeight } = this.element, density = clamp(devicePixelRatio, 1, 2);
    const room = Math.min(clientWidth / this.usual.width, clientHeight / this.usual.height), enlarged = clamp(Math.floor(4 * room) / 4, 1, 1.5);
    const presenting = room >= 1 && document.documentElement.classList.contains('presenting');
    return {
      width: clamp(Math.round(clientWidth * density), 1, 8192), height: clamp(Math.round(clientHeight * density), 1, 8192),
      zoom: density * (enlarged + (presenting ? 0.5 : 0)),
    };
  }

  /** @param {Picture} picture @param {Canvas} size at which it was asked for */
  paint(picture, { width, height }) {
    const { canvas } = this, pen = canvas.getContext('2d'), dark = isDark();
    if (!pen) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.clearRect(0, 0, width, height);
    Object.assign(pen, { lineCap: 'round', lineJoin: 'round', textAlign: 'center' });
    pen.save();
    let colour = NaN; // Setting one parses it, which is much of the cost of a small shape.
    for (const item of picture.items) {
      if (item[0] === 'clip') {
        pen.restore();
        pen.save();
      } else if (item[1] !== colour) pen.fillStyle = pen.strokeStyle = cssColour(item[1], dark);
      colour = item[0] === 'clip' || item[0] === 'text' ? NaN : item[1];
      if (item[0] === 'text') drawText(pen, item, dark);
      else drawShape(pen, item);
    }
    pen.restore();
    this.#spots = picture.spots ?? [];
    if (!picture.alt) canvas.ariaHidden = 'true';
    else if (canvas.ariaLabel !== picture.alt) canvas.ariaLabel = picture.alt;
  }

  /** @param {(attack: number) => void} onPick is called when an attack in the picture is clicked */
  onAttack(onPick) {
    /** @param {MouseEvent} event */
    const attackAt = event => {
      // Just after a resize, the last picture is stretched more one way than the other.
      const reach = 28, { width, height, clientWidth, clientHeight } = this.canvas;
      const gap = (/** @type {Spot} */ spot) => Math.hypot(spot.x * clientWidth / width - event.offsetX, spot.y * clientHeight / height - event.offsetY);
      return this.#spots.filter(spot => gap(spot) < reach).sort((a, b) => gap(a) - gap(b)).at(0)?.attack;
    };
    this.canvas.onmousemove = event => { this.canvas.style.cursor = attackAt(event) === undefined ? '' : 'pointer'; };
    this.canvas.onclick = event => {
      const attack = attackAt(event);
      if (attack !== undefined) onPick(attack);
    };
  }
}

/** A player's screen or the confirmed world, under its heading. */
export class Screen extends Surface {
  title = make('strong');
  note = make('span', { className: 'soft' });
  figure = make('figure', { className: 'screen' }, make('figcaption', {}, this.title, this.note), this.element);

  /** @param {() => void} onResize @param {string} [colour] that of its player */
  constructor(onResize, colour) {
    super(onResize, { width: 380, height: 270 });
    if (colour) tint(this.title, colour).classList.add('dot');
    else this.figure.classList.add('world');
  }

  /** @override @param {Picture} picture @param {Canvas} size */
  paint(picture, size) {
    super.paint(picture, size);
    if (!this.title.childElementCount) write(this.title, picture.title ?? '');
    write(this.note, picture.note ?? '');
  }
}

/** Draws at most once for each refresh of the monitor, and never starts a frame before the last is back. */
export class Frames {
  #wanted = false;
  #busy = false;

  /** @param {() => Promise<void>} draw @param {(error: unknown) => void} onError */
  constructor(draw, onError) {
    this.draw = draw;
    this.onError = onError;
    prefersDark.addEventListener('change', this.request);
  }

  request = () => {
    this.#wanted = true;
    if (this.#busy) return;
    this.#busy = true;
    requestAnimationFrame(async () => {
      this.#wanted = false;
      await this.draw().catch(this.onError);
      this.#busy = false;
      if (this.#wanted) this.request();
    });
  };
}
