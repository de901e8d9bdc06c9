// Draws a sweep's fairness figure. Each model has a shape and a dash of its own, besides its colour.

/** @import {Axis, Estimate, Panel, Plot} from './protocol.js' */
import { make } from './dom.js';

const markers = ['M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0', 'M-4.5-4.5h9v9h-9z', 'M0-6.5 6 4.5H-6z', 'M0-6.5 6.5 0 0 6.5-6.5 0z', 'M0 6.5 6-4.5H-6z', 'M-2-6h4v4h4v4H2v4h-4V2h-4v-4h4z'];
const dashes = ['none', '7 4', '2 3', '9 3 2 3', '12 4', '4 4'];
const height = 200, margin = { left: 40, right: 14, top: 10, bottom: 38 };

/** @type {Axis} */
const noAxis = { path: '', title: '', values: [''], labels: [''], places: [0] };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {number} model @param {string} line @param {Node[]} more */
const series = (model, line, ...more) => svg('g', { class: `series series-${model % markers.length}` },
  svg('path', { d: line, 'stroke-dasharray': dashes[model % dashes.length] }), ...more);

/** @param {number} model */
const marker = model => svg('path', { class: 'marker', d: markers[model % markers.length] });

/** @param {number} value */
const rounded = value => String(Number(value.toPrecision(3)));

/** Returns round values that reach from one end to the other. @param {number} low @param {number} high */
function ticks(low, high) {
  const rough = (high - low || 1) / 5, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find(times => times * power >= rough) ?? 10), first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, i) => (first + i) * step);
}

/**
 * @param {Plot} plot
 * @param {Panel} panel
 * @param {{width: number, slice: number, styles: number[], onPick: (model: number, value: number) => void}} view
 */
function drawPanel({ models, axes: [axis = noAxis, second = noAxis] }, { title, unit, even, estimates }, { width, slice, styles, onPick }) {
  const order = [...axis.places.keys()].sort((a, b) => axis.places[a] - axis.places[b]);
  const curves = estimates.map(row => order.flatMap(value => {
    const estimate = row[value * second.values.length + slice];
    return estimate ? [{ value, ...estimate }] : [];
  }));
  const all = curves.flat(), levels = ticks(Math.min(0, ...all.map(e => e.low)), Math.max(even ?? 0, ...all.map(e => e.high)));
  const [first, last] = [axis.places[order[0]], axis.places[order[order.length - 1]]], inset = 18, right = width - margin.right;
  const x = (/** @type {number} */ value) => margin.left + inset + (right - margin.left - 2 * inset) * (last > first ? (axis.places[value] - first) / (last - first) : 0.5);
  const y = (/** @type {number} */ level) => height - margin.bottom - (height - margin.top - margin.bottom) * (level - levels[0]) / (levels[levels.length - 1] - levels[0]);
  const across = (/** @type {number} */ level, /** @type {string} */ kind) => svg('path', { class: kind, d: `M${margin.left} ${y(level)}H${right}` });

  const figure = svg('svg', { viewBox: `0 0 ${width} ${height}`, role: 'group', 'aria-label': title });
  for (const level of levels) figure.append(across(level, 'grid'), svg('text', { x: margin.left - 6, y: y(level) + 4, 'text-anchor': 'end' }, rounded(level)));
  if (even !== null) figure.append(across(even, 'even'));
  let free = 0;
  for (const value of order) {
    const half = 4 * axis.labels[value].length + 4;
    if (x(value) - half < free) continue;
    figure.append(svg('text', { x: x(value), y: height - margin.bottom + 16, 'text-anchor': 'middle' }, axis.labels[value]));
    free = x(value) + half;
  }
  figure.append(svg('text', { x: (margin.left + right) / 2, y: height - 4, 'text-anchor': 'middle' }, axis.title));

  curves.forEach((curve, model) => {
    // Models stand a little apart, so that one's points hide no other's.
    const place = (/** @type {number} */ value) => x(value) + 7 * (model - (models.length - 1) / 2);
    /** @param {Estimate & {value: number}} point */
    const drawPoint = ({ value, mean, low, high, n }) => {
      const words = `${models[model]}, ${axis.title} ${axis.labels[value]}: ${rounded(mean)} ${unit} (${rounded(low)} to ${rounded(high)}, ${n} matches). Watch one.`;
      const point = svg('g', { class: 'point', transform: `translate(${place(value)} ${y(mean)})`, tabindex: 0, role: 'button' },
        svg('title', {}, words), svg('circle', { r: 9 }), marker(styles[model]));
      point.onclick = () => onPick(model, value);
      point.onkeydown = event => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        onPick(model, value);
      };
      return [svg('path', { class: 'interval', d: `M${place(value)} ${y(low)}V${y(high)}` }), point];
    };
    figure.append(series(styles[model], curve.map((e, i) => `${i ? 'L' : 'M'}${place(e.value)} ${y(e.mean)}`).join(''), ...curve.flatMap(drawPoint)));
  });
  return figure;
}

/**
 * @param {HTMLElement} holder
 * @param {Plot} plot
 * @param {string[]} known all models, whose order gives each the style that it has in reports
 * @param {number} slice the index of the second axis's value, if there is such an axis
 * @param {(model: number, value: number) => void} onPick is given the indexes of a point that is chosen
 */
export function drawPlot(holder, plot, known, slice, onPick) {
  const styles = plot.models.map(name => [...known, ...plot.models].indexOf(name));
  const legend = plot.models.map((name, model) =>
    make('li', {}, svg('svg', { viewBox: '-20 -8 40 16', width: 40, height: 16, 'aria-hidden': 'true' }, series(styles[model], 'M-20 0H20', marker(styles[model]))), name));
  const headings = plot.panels.map(({ title, unit }) => make('h3', {}, unit ? `${title} (${unit})` : title));
  holder.replaceChildren(make('ul', { className: 'legend' }, ...legend),
    make('div', { className: 'panels' }, ...headings.map(heading => make('div', { className: 'panel' }, heading))));
  plot.panels.forEach((panel, i) => {
    const findings = make('details', { hidden: !panel.findings.length }, make('summary', { className: 'soft' }, 'What the matches show'),
      ...panel.findings.map(sentence => make('p', { className: 'soft' }, sentence)));
    headings[i].after(drawPanel(plot, panel, { width: Math.max(headings[i].clientWidth, 240), slice, styles, onPick }), findings);
  });
}
