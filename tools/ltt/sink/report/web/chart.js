// SPDX-License-Identifier: GPL-2.0
// What the charts share: a drawing that follows its width, scales, axes and losses.
"use strict";

/**
 * @typedef {{svg: SVGElement, left: number, right: number, top: number, bottom: number}} Plot
 * @typedef {(value: number) => number} Scale
 * @typedef {(x: number, y: number) => Child[]} Describe
 */

/**
 * @param {Element} parent
 * @param {string} selector as for element()
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, selector, attributes, text = "") {
	const [tag, ...classes] = selector.split(".");
	const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);

	shape.classList.add(...classes);
	for (const [name, value] of Object.entries(attributes))
		shape.setAttribute(name, String(value));
	shape.textContent = text;
	parent.append(shape);
	return shape;
}

/**
 * @param {number} height
 * @param {(plot: Plot) => Describe} paint is called for each new width, and gives the tooltip
 */
function chart(height, paint) {
	const box = element("div.chart");
	/** @type {Describe} */
	let describe = () => [];
	const observer = new ResizeObserver(() => {
		const width = box.clientWidth;

		fill(box);
		if (width) {
			const svg = draw(box, "svg", { width, height });

			describe = paint({ svg, left: 52, right: width - 10, top: 10, bottom: height - 22 });
		} else if (!box.isConnected) {
			observer.disconnect();
		}
	});

	box.style.height = `${height}px`;
	observer.observe(box);
	addTooltip(box, (x, y) => describe(x, y));
	return box;
}

/**
 * Halving keeps the difference of any two doubles finite.
 * @param {number} low
 * @param {number} high
 * @param {number} from
 * @param {number} to
 * @returns {Scale}
 */
function linear(low, high, from, to) {
	return value => from + (to - from) * ((value / 2 - low / 2) / (high / 2 - low / 2 || 1));
}

/**
 * At most about count round numbers
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
function ticks(low, high, count, leastStep = 0) {
	const rough = Math.max(high / count - low / count, leastStep);
	const power = 10 ** Math.floor(Math.log10(rough));
	const step = power * ([1, 2, 5].find(factor => factor * power >= rough) || 10);
	const first = Math.ceil(low / step);

	return Array.from({ length: Math.ceil(count) + 1 }, (_, i) => (first + i) * step)
		.filter((tick, i, all) => tick <= high && tick !== all[i - 1]);
}

/**
 * @param {Plot} plot
 * @param {number[]} values
 * @param {Scale} y
 * @param {(value: number) => string} label
 */
function drawGrid({ svg, left, right }, values, y, label) {
	for (const value of values) {
		const level = Math.round(y(value)) + 0.5;

		draw(svg, "path.grid", { d: `M${left} ${level}H${right}` });
		draw(svg, "text.end", { x: left - 6, y: level + 4 }, label(value));
	}
}

/**
 * Draws the axis of the trace's time, and shades where events were lost.
 * @param {Plot} plot
 */
function drawTime({ svg, left, right, top, bottom }) {
	const scale = linear(data.begin, data.end, left, right);
	/** @type {Scale} */
	const x = time => Math.max(left, Math.min(scale(time), right));
	// A short time late in the trace has long labels.
	const step = data.begin > 0.99 * data.end ? 120 : 64;

	for (const [index, , , , until] of data.lost.columns) {
		const from = x(data.begin + index * data.lost.width);
		const width = Math.max(x(data.begin + until) - from, 2);

		draw(svg, "rect.lost", { x: from, y: top, width, height: bottom - top });
	}
	draw(svg, "path.axis", { d: `M${left} ${bottom + 0.5}H${right}` });
	for (const time of ticks(data.begin, data.end, Math.max((right - left) / step, 2), 1)) {
		const label = textTick(time, data.end);
		const anchor = x(time) + 3.5 * label.length > right + 22 ? "end" : "middle";

		draw(svg, "path.axis", { d: `M${Math.round(x(time)) + 0.5} ${bottom}v4` });
		draw(svg, `text.${anchor}`, { x: x(time), y: bottom + 16 }, label);
	}
	return x;
}

/**
 * The left and right edges of a column
 * @param {Series} series
 * @param {number[]} column
 * @param {Scale} x
 */
function edgesOf(series, [index], x) {
	const left = Math.round(x(data.begin + index * series.width));

	return [left, Math.max(Math.round(x(data.begin + (index + 1) * series.width)), left + 2)];
}

/**
 * @param {Series} series
 * @param {Scale} x
 * @param {number} pointer
 */
function columnAt(series, x, pointer) {
	return series.columns.find(column => {
		const [left, right] = edgesOf(series, column, x);

		return pointer >= left && pointer < right;
	});
}

/**
 * @param {Series} series
 * @param {number[]} column
 */
function textColumn(series, [index]) {
	const from = data.begin + index * series.width;

	return `the ${textDuration(series.width)} from ${textDuration(from)}`;
}
