// SPDX-License-Identifier: GPL-2.0
// Flows, by their way, and the slowest of each as a waterfall.
"use strict";

/** @param {Way} way */
function textWay(way) {
	return way.stages.join(" → ") || "other ways";
}

/** @param {Flow} flow */
function flowView(flow) {
	const lines = flow.steps.items.map(step => ({ ...step, details: step.thread, stretches: [] }));

	return element("div.instance",
		element("h3", textDuration(flow.ns), element("span.dim",
			` at ${textClock(flow.wall)}, of which ${textDuration(flow.wait)} between steps`)),
		flow.lossy && element("p.notice", "Events were lost meanwhile. Steps may be missing."),
		waterfall(lines, flow.ns),
		omission(flow.steps, "later step", "ltt export shows them."));
}

/** @param {Way} way */
function wayView(way) {
	const stage = element("div.stage");
	const buttons = way.slowest.map((flow, i) => button(".choice", () => show(i),
		element("i.swatch.plain"), element("b", textDuration(flow.ns)),
		element("code", `flow=${flow.value}`)));

	/** @param {number} index */
	function show(index) {
		markChosen(buttons, index);
		fill(stage, flowView(way.slowest[index]));
	}

	if (!buttons.length)
		return undefined;
	show(0);
	return element("div.instances", element("nav", element("h4", "Slowest"), ...buttons), stage);
}

function flowsSection() {
	const ways = data.flows.items;
	const holder = element("div");
	const { node, rows } = table(ways, [
		{ title: "way", cell: textWay, classes: ".name" },
		...percentileColumns(),
		{ title: "unfinished", cell: way => way.unfinished ? textCount(way.unfinished) : "–",
			value: way => way.unfinished, classes: ".wide" },
	], choose);

	/** @param {number} index */
	function choose(index) {
		markChosen(rows, index);
		fill(holder, wayView(ways[index]));
	}

	if (!ways.length && !data.flows.omitted)
		return undefined;
	if (ways.length)
		choose(0);
	return section("flows", "Flows", element("div.panel", node, holder),
		omission(data.flows, "more way", "Fewer flows took them; ltt stats has them."));
}
