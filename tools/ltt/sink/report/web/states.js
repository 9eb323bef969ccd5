// SPDX-License-Identifier: GPL-2.0
// Time that is split into running, waiting and blocked.
"use strict";

/** @type {[State, string][]} */
const STATES = [
	["running", "running"],
	["runnable", "waiting for a CPU"],
	["blocked", "blocked"],
	["unknown", "unknown"],
];

/**
 * Nothing is known of a span that passes from thread to thread, which is not worth showing.
 * @param {Part[]} parts
 */
function knownParts(parts) {
	return parts.some(part => part.state !== "unknown") ? parts : [];
}

/**
 * The state of its largest part
 * @param {Instance} instance
 */
function colourOf(instance) {
	const [part] = knownParts(instance.parts);

	return part ? part.state : "plain";
}

/**
 * @param {Part[]} parts
 * @param {State} [state] all by default
 */
function timeIn(parts, state) {
	return parts.reduce((sum, part) => sum + (!state || part.state === state ? part.ns : 0), 0);
}

/** @param {Part[]} parts */
function splitBar(parts) {
	const whole = timeIn(parts);
	const states = STATES.filter(([state]) => timeIn(parts, state));
	const bar = element("div.split", ...states.map(([state]) => {
		const piece = element(`div.${state}`);

		piece.style.width = `${100 * timeIn(parts, state) / whole}%`;
		return piece;
	}));

	addTooltip(bar, () => states.map(([state, text]) =>
		partLine({ state, text, ns: timeIn(parts, state) }, whole)));
	return bar;
}

/**
 * @param {State | "plain"} colour
 * @param {string} amount
 * @param {Child[]} cause
 */
function causeLine(colour, amount, ...cause) {
	return element("span.cause", element(`i.swatch.${colour}`), element("b", amount), " ",
		...cause);
}

/**
 * @param {Part} part
 * @param {number} whole
 */
function partLine(part, whole) {
	return causeLine(part.state, textShare(part.ns, whole), part.text);
}

/** @param {Part[]} parts */
function partList(parts) {
	const whole = timeIn(parts);

	return element("div.parts", ...parts.map(part => element("div.part",
		element(`i.swatch.${part.state}`), element("b", textDuration(part.ns)),
		element("span.dim", textShare(part.ns, whole)), element("span", part.text))));
}

function stateLegend() {
	return element("div.legend", ...STATES.map(([state, text]) =>
		element("span", element(`i.swatch.${state}`), text)));
}

function threadsSection() {
	const { items } = data.threads;
	const details = element("div.details");
	/** @type {Column<typeof items[0]>[]} */
	const times = STATES.map(([state, title]) => ({
		title: title.split(" ")[0],
		cell: ({ parts }) => timeIn(parts, state) ? textDuration(timeIn(parts, state)) : "–",
		value: ({ parts }) => timeIn(parts, state),
		classes: state === "unknown" ? ".wide" : "",
	}));
	const { node, rows } = table(items, [
		{ title: "thread", cell: item => item.thread, classes: ".name" },
		...times,
		{ title: "", cell: item => splitBar(item.parts), classes: ".wide.shares" },
	], choose);

	/** @param {number} index */
	function choose(index) {
		markChosen(rows, index);
		fill(details, element("h3", items[index].thread), partList(items[index].parts));
	}

	if (!items.length)
		return undefined;
	choose(0);
	return section("threads", "Threads", element("div.panel", node, details),
		omission(data.threads, "more thread", "ltt stats --json lists all."));
}
