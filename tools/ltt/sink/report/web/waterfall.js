// SPDX-License-Identifier: GPL-2.0
// One instance of a span: where its time went, and its steps along a time axis.
"use strict";

const INDENT_MAX = 12;

/**
 * A line of a waterfall. It is a mark if it has no ns.
 * @typedef {object} Line
 * @property {string} name
 * @property {string} details
 * @property {number} depth
 * @property {number} at
 * @property {number} [ns]
 * @property {number} [wait] before it
 * @property {boolean} [unfinished]
 * @property {Stretch[]} stretches of its thread, in order of time
 */

/**
 * The colours of a bar from begin to end. Where no state is known, its own colour shows.
 * @param {Stretch[]} stretches
 * @param {number} begin
 * @param {number} end
 */
function stateGradient(stretches, begin, end) {
	const place = linear(begin, end, 0, 100);
	const stops = stretches.filter(({ at, ns }) => at < end && at + ns > begin)
		.map(({ at, ns, state }) =>
			`transparent 0 ${Math.max(place(at), 0)}%, ` +
			`var(--${state}) 0 ${Math.min(place(at + ns), 100)}%`);

	return stops.length ? `linear-gradient(to right, ${stops.join()}, transparent 0)` : "";
}

/**
 * @param {string} selector
 * @param {number} begin
 * @param {number} end
 * @param {number} whole
 */
function placed(selector, begin, end, whole) {
	const result = element(selector);
	const place = linear(0, whole, 0, 100);

	result.style.left = `${Math.min(place(begin), 100)}%`;
	result.style.width = `${Math.max(place(Math.min(end, whole) - begin), 0)}%`;
	return result;
}

/**
 * @param {Line} line
 * @param {number} whole
 */
function lineTrack(line, whole) {
	const { at, ns, wait, stretches } = line;
	const end = at + (ns || 0);
	const bar = placed(ns === undefined ? "div.mark" : "div.bar", at, end, whole);
	const track = element("div.track", wait ? placed("div.wait", at - wait, at, whole) : "", bar);

	bar.classList.add(stretches.length ? "faint" : "plain");
	bar.classList.toggle("goes-on", Boolean(line.unfinished) || end > whole);
	bar.style.backgroundImage = stateGradient(stretches, at, Math.min(end, whole));
	addTooltip(track, (x, _, width) => {
		const time = whole * x / width;
		const stretch = time >= at && time < end &&
			stretches.find(other => time >= other.at && time < other.at + other.ns);

		return [
			element("b", line.name),
			`${ns === undefined ? "at" : `${textDuration(ns)}, from`} ${textDuration(at)}`,
			wait ? `after a wait of ${textDuration(wait)}` : "",
			end > whole && "It outlives the span.",
			stretch && causeLine(stretch.state, textDuration(stretch.ns), stretch.text),
		];
	});
	return track;
}

/**
 * A click on a line's label shows all of it.
 * @param {Line} line
 * @param {number} whole
 */
function lineRow(line, whole) {
	const label = element("div.label", element("span.title", line.name), " ",
		element("code", line.details));
	const length = line.ns === undefined ? "" : textDuration(line.ns);

	label.style.paddingLeft = `${12 * Math.min(line.depth, INDENT_MAX)}px`;
	label.addEventListener("click", () => label.classList.toggle("whole"));
	return element("div.line", label,
		element("div.length", line.unfinished ? `≥\u00a0${length}` : length),
		lineTrack(line, whole));
}

/**
 * @param {Line[]} lines
 * @param {number} whole
 */
function waterfall(lines, whole) {
	const marks = ticks(0, whole, 6, 1).filter(tick => tick <= 0.9 * whole);
	const axis = element("div.track", ...marks.map(tick => {
		const label = placed("span.tick", tick, whole, whole);

		label.append(textTick(tick, whole));
		return label;
	}));
	const result = element("div.waterfall.scroll",
		element("div.line.ruler", element("div.label"), element("div.length"), axis),
		...lines.map(line => lineRow(line, whole)));

	result.style.setProperty("--tick", `${marks.length > 1 ? 100 * marks[1] / whole : 100}%`);
	return result;
}

/**
 * The span, and under each step its own, in the order in which they began
 * @param {Instance} instance
 */
function linesOf(instance) {
	const { name } = data.spans.items[instance.span];
	const rows = [...instance.steps.items, ...instance.marks.items].sort((a, b) => a.id - b.id);
	const stretches = [...instance.stretches.items].sort((a, b) => a.at - b.at);
	/** @type {Map<number, Step[]>} */
	const inside = new Map([instance, ...rows].map(({ id }) => [id, []]));
	/** @type {Line[]} */
	const lines = [];

	/**
	 * @param {Step} step
	 * @param {number} depth
	 */
	function visit(step, depth) {
		const details = [step.unfinished && "(unfinished)", step.thread && `in ${step.thread}`];

		lines.push({
			...step,
			depth,
			details: present([...details, textFields(step)]).join(" "),
			stretches: step.async ? [] : stretches.filter(({ track }) => track === step.track),
		});
		for (const inner of inside.get(step.id) || [])
			visit(inner, depth + 1);
	}

	for (const row of rows)
		(inside.get(row.parent) || inside.get(instance.id) || []).push(row);
	visit({ ...instance, name, parent: 0, at: 0, thread: "" }, 0);
	return lines;
}

/** @param {Instance} instance */
function instanceView(instance) {
	const parts = knownParts(instance.parts);
	const cure = "ltt export --perfetto leaves out none.";

	return element("div.instance",
		element("h3", instance.unfinished ? "Unfinished after " : "", textDuration(instance.ns),
			element("span.dim", ` at ${textClock(instance.wall)} in ${instance.thread}`)),
		textFields(instance) && element("p.fields", element("code", textFields(instance))),
		instance.lossy && element("p.notice",
			"Events were lost meanwhile. Steps may be missing, and " +
			(instance.unfinished ? "so may its end." : "its end may be another span's.")),
		parts.length > 0 && partList(parts),
		waterfall(linesOf(instance), instance.ns),
		omission(instance.steps, "shorter step", cure),
		omission(instance.marks, "later event", cure),
		omission(instance.stretches, "shorter stretch", "The bars are pale there, but the " +
			"sums above count them.", "shorter stretches"),
		!data.has_states && !instance.async && instance.self > instance.ns / 2 &&
			element("p.hint", "Most of this span was in no step. Record with --sched " +
				"to see whether it ran, waited for a CPU or was blocked."));
}
