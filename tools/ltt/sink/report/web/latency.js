// SPDX-License-Identifier: GPL-2.0
// The two charts of a kind of span: its latency over time, and its histogram.
"use strict";

const LATENCY_HEIGHT = 230;
const BUCKET_HEIGHT_MIN = 14, BUCKET_HEIGHT_MAX = 24;
const CELL_HEIGHT_MIN = 5;
const SHADES = 8;
/** How near a dot the pointer must be, in pixels */
const REACH = 24;

/** @param {number} ns */
function binOf(ns) {
	return BINS_PER_OCTAVE * Math.log2(Math.max(ns, 1));
}

/**
 * Round durations for a logarithmic axis
 * @param {number} low
 * @param {number} high
 */
function logTicks(low, high) {
	const decades = Math.log10(high / low);
	const factors = decades > 3.2 ? [1] : [1, 2, 5];

	if (decades < 1)
		return ticks(low, high, 5, 1);
	return Array.from({ length: 20 }, (_, power) => power)
		.filter(power => decades < 10 || power % 3 === 0)
		.flatMap(power => factors.map(factor => factor * 10 ** power))
		.filter(tick => tick >= low && tick <= high);
}

/**
 * The counts of a column's cells, each of which joins some bins
 * @param {number[]} column
 * @param {number} binsPerCell
 */
function cellsOf([, , first, ...counts], binsPerCell) {
	/** @type {Map<number, number>} */
	const cells = new Map();

	counts.forEach((count, i) => {
		const bin = first + i - (first + i) % binsPerCell;

		if (count)
			cells.set(bin, (cells.get(bin) || 0) + count);
	});
	return cells;
}

/**
 * No cell reaches much beyond the shortest span or the longest.
 * @param {Plot} plot
 * @param {Kind} kind
 * @param {Scale} x
 * @param {Scale} y of a bin
 * @param {number} binsPerCell
 */
function drawHeatmap(plot, { latency: series, min, max }, x, y, binsPerCell) {
	const cells = series.columns.map(column => cellsOf(column, binsPerCell));
	const most = Math.max(2, ...cells.map(column => Math.max(...column.values())));
	const paths = Array(SHADES).fill("");

	series.columns.forEach((column, i) => {
		const [left, right] = edgesOf(series, column, x);

		for (const [bin, count] of cells[i]) {
			const top = Math.round(Math.max(y(bin + binsPerCell), y(binOf(max)) - 2));
			const bottom = Math.round(Math.min(y(bin), y(binOf(min)) + 2));

			paths[Math.round((SHADES - 1) * Math.log(count) / Math.log(most))] +=
				`M${left} ${top}H${right}V${bottom}H${left}z`;
		}
	});
	paths.forEach((d, shade) =>
		draw(plot.svg, "path.heat", { d, "fill-opacity": 0.25 + 0.75 * shade / (SHADES - 1) }));
}

/**
 * @param {Plot} plot
 * @param {Kind} kind
 * @param {Scale} y of a duration
 */
function drawPercentiles({ svg, left, right }, kind, y) {
	/** @type {[string, number][]} */
	const lines = [["p50", kind.p50], ["p99", kind.p99]];

	for (const [name, ns] of y(kind.p50) - y(kind.p99) > 12 ? lines : lines.slice(0, 1)) {
		draw(svg, "path.percentile", { d: `M${left} ${Math.round(y(ns)) + 0.5}H${right}` });
		draw(svg, "text", { x: right + 5, y: y(ns) + 4 }, name);
	}
}

/**
 * @param {Instance} instance
 * @returns {Child[]}
 */
function describeInstance(instance) {
	const [part] = knownParts(instance.parts);

	return [
		element("b", `${textDuration(instance.ns)} at ${textClock(instance.wall)}`),
		instance.fields && element("code", instance.fields),
		part && partLine(part, instance.ns),
	];
}

/**
 * A heatmap of all the spans, under a dot for each instance that has a waterfall.
 * @param {Kind} kind
 * @param {Instance[]} instances
 * @param {(instance: Instance) => void} open
 */
function latencyChart(kind, instances, open) {
	/** @type {{instance: Instance, cx: number, cy: number, shape: SVGElement}[]} */
	let dots = [];
	/** @type {Instance | undefined} */
	let chosen;

	/**
	 * @param {number} x
	 * @param {number} y
	 */
	function nearest(x, y) {
		const distances = dots.map(dot => Math.hypot(dot.cx - x, dot.cy - y));

		return dots[distances.indexOf(Math.min(REACH, ...distances))];
	}

	/** @param {Instance | undefined} instance */
	function mark(instance) {
		chosen = instance;
		markChosen(dots.map(dot => dot.shape), dots.findIndex(dot => dot.instance === chosen));
	}

	const height = Math.max(LATENCY_HEIGHT, BUCKET_HEIGHT_MIN * kind.histogram.length);
	const node = chart(height, whole => {
		const plot = { ...whole, right: whole.right - 20 };
		const margin = Math.max((binOf(kind.max) - binOf(kind.min)) / 20, 2);
		const low = Math.max(binOf(kind.min) - margin, 0), high = binOf(kind.max) + margin;
		const yOfBin = linear(low, high, plot.bottom, plot.top);
		const binsPerCell = Math.ceil(CELL_HEIGHT_MIN / (yOfBin(0) - yOfBin(1)));
		/** @type {Scale} */
		const y = ns => yOfBin(binOf(ns));

		drawGrid(plot, logTicks(2 ** (low / BINS_PER_OCTAVE), 2 ** (high / BINS_PER_OCTAVE)), y,
			ns => textTick(ns));
		const x = drawTime(plot);

		drawHeatmap(plot, kind, x, yOfBin, binsPerCell);
		drawPercentiles(plot, kind, y);
		dots = instances.filter(instance => !instance.unfinished).reverse().map(instance => {
			const cx = x(instance.time), cy = y(instance.ns);
			const isOutlier = instance.list === "slowest" || instance.ns > 2 * kind.p99;
			const shape = draw(plot.svg, `circle.dot.${colourOf(instance)}`,
				{ cx, cy, r: (isOutlier ? 4.5 : 2.5) * (plot.right < 500 ? 0.75 : 1) });

			return { instance, cx, cy, shape };
		}).reverse();
		mark(chosen);

		return (pointerX, pointerY) => {
			const dot = nearest(pointerX, pointerY);
			const column = columnAt(kind.latency, x, pointerX);

			dots.forEach(other => other.shape.classList.toggle("near", other === dot));
			node.classList.toggle("clickable", Boolean(dot));
			if (dot)
				return describeInstance(dot.instance);
			return [column &&
				`${textPlural(column[1], "span")} began in ${textColumn(kind.latency, column)}`];
		};
	});

	node.addEventListener("click", event => {
		const box = node.getBoundingClientRect();
		const dot = nearest(event.clientX - box.left, event.clientY - box.top);

		if (dot)
			open(dot.instance);
	});
	return { node, mark };
}

/**
 * The longest are at the top, as in the chart beside it. A row that is not empty always shows.
 * @param {Kind} kind
 */
function histogram(kind) {
	const most = Math.max(...kind.histogram.map(row => row[2]));
	const height = Math.min(LATENCY_HEIGHT / kind.histogram.length, BUCKET_HEIGHT_MAX);
	const result = element("div.histogram", ...[...kind.histogram].reverse().map(row => {
		const [from, to, count] = row;
		const bar = element("div.bar.plain");

		bar.style.width = `${100 * count / most}%`;
		return element(count ? "div.bucket" : "div.bucket.empty",
			element("span.dim", `${textTick(from)} – ${textTick(to)}`),
			element("div", count > 0 && bar), element("span", textCount(count)));
	}));

	result.style.gridAutoRows = `${Math.max(height, BUCKET_HEIGHT_MIN)}px`;
	return result;
}
