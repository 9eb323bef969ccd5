// SPDX-License-Identifier: GPL-2.0
// What belongs to no span: counters, the events' rate and counts, and losses.
"use strict";

const SMALL_HEIGHT = 140;

/**
 * A line through each column's mean, over a band from its least to its greatest value
 * @param {Series} series
 */
function counterChart(series) {
	const least = Math.min(...series.columns.map(column => column[2]));
	const most = Math.max(...series.columns.map(column => column[4]));
	const low = Math.min(least, 0), high = most > low ? Math.max(most, 0) : low ? 0 : 1;

	return chart(SMALL_HEIGHT, plot => {
		const y = linear(low, high, plot.bottom, plot.top);
		let line = "", band = "";

		drawGrid(plot, ticks(low, high, 5), y, textCompact);
		const x = drawTime(plot);

		for (const column of series.columns) {
			const [left, right] = edgesOf(series, column, x);
			const [, , min, mean, max] = column;

			line += `${line ? `H${left}V` : `M${left} `}${y(mean)}H${right}`;
			band += `M${left} ${y(min)}H${right}V${y(max)}H${left}z`;
		}
		draw(plot.svg, "path.heat", { d: band, "fill-opacity": 0.25 });
		draw(plot.svg, "path.curve", { d: `${line}H${plot.right}` });
		return pointer => {
			const column = columnAt(series, x, pointer);

			return column ? [
				element("b", textNumber(column[3])),
				column[2] < column[4] &&
					`from ${textNumber(column[2])} to ${textNumber(column[4])}`,
				`${textPlural(column[1], "sample")} in ${textColumn(series, column)}`,
			] : [];
		};
	});
}

/** @param {Counter} counter */
function counterCard({ name, count, nan, min, mean, max, samples }) {
	const figures = present([
		textPlural(count, "sample"),
		...Object.entries({ min, mean, max })
			.map(([title, value]) => value && `${title}\u00a0${textSample(value)}`),
		nan > 0 && `${textCount(nan)} NaN`,
	]);

	return element("div.panel", figure(name, figures.join(" · "),
		samples.columns.length > 0 && counterChart(samples)));
}

function countersSection() {
	return data.counters.items.length > 0 && section("counters", "Counters",
		element("div.cards", ...data.counters.items.map(counterCard)),
		omission(data.counters, "more counter", "-e chooses others."));
}

function rateChart() {
	const { rate } = data;
	const perSecond = 1e9 / rate.width;
	const most = perSecond * Math.max(...rate.columns.map(column => column[1]));

	return chart(SMALL_HEIGHT, plot => {
		const y = linear(0, most, plot.bottom, plot.top);

		drawGrid(plot, ticks(0, most, 5), y, textCompact);
		const x = drawTime(plot);
		const bars = rate.columns.map(column => {
			const [left, right] = edgesOf(rate, column, x);
			const top = Math.min(y(column[1] * perSecond), plot.bottom - 1);

			return `M${left} ${top}H${Math.max(right - 1, left + 2)}V${plot.bottom}H${left}z`;
		});

		draw(plot.svg, "path.heat", { d: bars.join(""), "fill-opacity": 0.7 });
		return pointer => {
			const column = columnAt(rate, x, pointer);

			return [column && `${textPlural(column[1], "event")} in ${textColumn(rate, column)}`];
		};
	});
}

/**
 * @param {List<{name: string, count: number}>} list
 * @param {string} title
 * @param {string} noun
 */
function tallyPanel(list, title, noun, plural = `${noun}s`) {
	return element("div", element("div.panel", table(list.items, [
		{ title, cell: item => item.name, classes: ".name" },
		{ title: "events", cell: item => textCount(item.count), value: item => item.count },
	]).node), omission(list, noun, "ltt stats --json lists all.", plural));
}

function eventsSection() {
	const { items, omitted } = data.processes;
	const processes = items.every(({ host }) => host === items[0].host) ? items :
		items.map(item => ({ ...item, name: `${item.name} on ${item.host}` }));

	return data.count > 0 && section("events", "Events",
		data.end > data.begin && data.rate.columns.length > 0 &&
			element("div.panel", figure("Events per second", "", rateChart())),
		element("div.cards", tallyPanel(data.events, "event", "more name"),
			tallyPanel({ items: processes, omitted }, "process", "more process",
				"more processes")));
}

/** @param {Loss} loss */
function textLost({ count, packets }) {
	const noun = packets ? "packet" : "event";

	return count === undefined ? `some ${noun}s` : textPlural(count, noun);
}

function lossesSection() {
	return data.losses.items.length > 0 && section("losses", "Losses",
		element("div.panel", table(data.losses.items, [
			{ title: "from", cell: ({ wall }) => wall ? textClock(wall) : "–", classes: ".name" },
			{ title: "within", cell: ({ ns }) => ns === undefined ? "–" : textDuration(ns),
				value: loss => loss.ns || 0 },
			{ title: "CPU", cell: ({ cpu }) => cpu === undefined ? "–" : String(cpu),
				value: loss => loss.cpu || 0 },
			{ title: "lost", cell: textLost, value: loss => loss.count || 0 },
		]).node),
		omission(data.losses, "later loss", "The charts shade them all, and ltt print lists them.",
			"later losses"));
}
