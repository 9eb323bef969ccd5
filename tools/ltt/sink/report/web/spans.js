// SPDX-License-Identifier: GPL-2.0
// The table of spans, and under it the chosen name's charts and instances.
"use strict";

/** With more names than this, the table gets a search box. */
const SEARCH_FROM = 8;

/**
 * @template {Percentiles} T
 * @param {string} title
 * @param {(item: T) => number} value
 * @returns {Column<T>}
 */
function durationColumn(title, value, classes = "") {
	return { title, value, classes, cell: item => item.count ? textDuration(value(item)) : "–" };
}

/**
 * @template {Percentiles} T
 * @returns {Column<T>[]}
 */
function percentileColumns() {
	return [
		{ title: "count", cell: item => textCount(item.count), value: item => item.count,
			classes: ".wide" },
		durationColumn("p50", item => item.p50),
		durationColumn("p99", item => item.p99),
		durationColumn("max", item => item.max),
	];
}

/** @param {Kind} kind */
function textCounts(kind) {
	return present([
		`${textCount(kind.count)} finished`,
		kind.count > 0 && `${textDuration(kind.total)} in all`,
		kind.lossy > 0 && `${textCount(kind.lossy)} while events were lost`,
		kind.unfinished > 0 && `${textCount(kind.unfinished)} unfinished`,
		kind.unbegun > 0 && `${textCount(kind.unbegun)} with no beginning`,
	]).join(", ");
}

/**
 * @param {Instance} instance
 * @param {() => void} action
 */
function instanceButton(instance, action) {
	return button(".choice", action, element(`i.swatch.${colourOf(instance)}`),
		element("b", textDuration(instance.ns)),
		element("code", instance.fields || textClock(instance.wall)));
}

/** @param {number} index of the kind */
function kindView(index) {
	const kind = data.spans.items[index];
	const slowest = instancesOf[index].filter(({ list }) => list === "slowest");
	const unfinished = instancesOf[index].filter(({ list }) => list === "unfinished");
	const listed = [...slowest, ...unfinished];
	const buttons = listed.map(instance => instanceButton(instance, () => open(instance)));
	const latency = latencyChart(kind, instancesOf[index], open);
	const parts = knownParts(kind.parts);
	const stage = element("div.stage");

	/** @param {Instance} instance */
	function show(instance) {
		markChosen(buttons, listed.indexOf(instance));
		latency.mark(instance);
		fill(stage, instanceView(instance));
	}

	/** @param {Instance} instance */
	function open(instance) {
		show(instance);
		stage.scrollIntoView({ block: "nearest" });
	}

	const node = element("div.panel.kind",
		element("div.heading", element("h3", kind.name), element("span.dim", textCounts(kind)),
			data.has_states && stateLegend()),
		kind.count > 1 && element("div.charts",
			figure("Latency over time", "Click a dot for its waterfall.", latency.node),
			figure("Histogram", "", histogram(kind))),
		listed.length > 0 && element("div.instances",
			element("nav",
				slowest.length > 0 && element("h4", "Slowest"),
				...buttons.slice(0, slowest.length),
				unfinished.length > 0 && element("h4", "Oldest unfinished"),
				...buttons.slice(slowest.length)),
			stage),
		parts.length > 0 && kind.count > 1 && element("div.details",
			element("h4", `All ${textCount(kind.count)} together`), partList(parts)));

	if (listed.length)
		show(listed[0]);
	return { node, show, open };
}

/** @param {HTMLElement[]} rows of the table of spans */
function searchBox(rows) {
	const input = document.createElement("input");

	input.type = "search";
	input.placeholder = input.ariaLabel = `Search ${textCount(rows.length)} names`;
	input.addEventListener("input", () => rows.forEach((row, i) => {
		row.hidden = !data.spans.items[i].name.toLowerCase().includes(input.value.toLowerCase());
	}));
	return input;
}

/** @param {Instance | undefined} first to be shown */
function spansSection(first) {
	const kinds = data.spans.items;
	const holder = element("div");
	/** @type {Column<Kind>[]} */
	const columns = [
		{ title: "span", cell: kind => kind.name, classes: ".name" },
		...percentileColumns(),
		durationColumn("total", kind => kind.total, ".wide"),
		durationColumn("self", kind => kind.self, ".wide"),
	];

	if (kinds.some(kind => kind.unfinished))
		columns.push({ title: "unfinished", value: kind => kind.unfinished, classes: ".wide",
			cell: kind => kind.unfinished ? textCount(kind.unfinished) : "–" });
	if (data.has_states)
		columns.push({ title: "", cell: kind => splitBar(kind.parts), classes: ".wide.shares" });
	const { node, rows } = table(kinds, columns, choose);

	/** @param {number} index */
	function choose(index) {
		const view = kindView(index);

		markChosen(rows, index);
		fill(holder, view.node);
		requestAnimationFrame(() => revealRow(node, rows[index]));
		return view;
	}

	if (first)
		choose(first.span).show(first);
	else
		choose(0);
	return {
		node: section("spans", "Spans", kinds.length > SEARCH_FROM && searchBox(rows),
			element("div.panel", node),
			omission(data.spans, "more name", "They took the least time; -e chooses others."),
			omission(data.instances, "waterfall",
				"Each name's slowest came first; with -e there is room for more."),
			holder),
		/** @param {Instance} instance */
		open: instance => choose(instance.span).open(instance),
	};
}
