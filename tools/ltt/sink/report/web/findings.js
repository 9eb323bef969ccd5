// SPDX-License-Identifier: GPL-2.0
// What the page opens on: the spans that were furthest above their usual time, and why.
"use strict";

const FINDINGS_MAX = 3;
/** A span that is so many times shorter than the first finding is not worth a card. */
const TRIVIAL_RATIO = 100;

/**
 * How much longer it took than its kind's median. It is negative for one that never ended, if its
 * end may have been lost or the trace may simply have stopped first.
 * @param {Instance} instance
 */
function excessOf(instance) {
	const kind = data.spans.items[instance.span];

	if (instance.unfinished && (instance.lossy || instance.ns <= kind.max))
		return -1;
	return kind.count ? instance.ns - kind.p50 : 0;
}

/**
 * Whether inner took most of outer's time, so that both tell one story
 * @param {Instance} outer
 * @param {Instance} inner
 */
function explains(outer, inner) {
	return inner.ns > outer.ns / 2 && outer.steps.items.some(step => step.id === inner.id);
}

/**
 * Of one kind: the slowest, any other outlier that is the slowest to be held up in its own way,
 * and the oldest unfinished one
 * @param {Instance[]} instances
 */
function candidatesOf(instances) {
	const finished = instances.filter(({ unfinished }) => !unfinished).sort((a, b) => b.ns - a.ns);
	const colours = finished.map(colourOf);
	const slowest = finished.filter(({ span, ns }, i) =>
		!i || (colours.indexOf(colours[i]) === i && ns > 10 * data.spans.items[span].p50));

	return [...slowest, ...instances.filter(({ unfinished }) => unfinished).slice(0, 1)];
}

function findSlow() {
	const candidates = instancesOf.flatMap(candidatesOf)
		.sort((a, b) => excessOf(b) - excessOf(a) || b.ns - a.ns);
	/** @type {Instance[]} */
	const found = [];

	for (const instance of candidates.filter((other, i) => !i ||
		(excessOf(other) >= 0 && other.ns * TRIVIAL_RATIO >= candidates[0].ns))) {
		const inner = found.findIndex(other => explains(instance, other));

		// A step's excess may be a little above that of the span which it held up.
		if (inner >= 0 && excessOf(instance) > excessOf(found[inner]) / 2)
			found[inner] = instance;
		else if (found.length < FINDINGS_MAX && !found.some(other => explains(other, instance)))
			found.push(instance);
	}
	return [...new Set(found)];
}

/** @param {Instance} instance */
function textUsual(instance) {
	const kind = data.spans.items[instance.span];
	const ratio = instance.ns / kind.p50;

	if (instance.unfinished)
		return "and never ended";
	if (kind.count === 1)
		return "the only one";
	if (!kind.p50)
		return "the median is 0";
	if (ratio < 1.1)
		return "about the median";
	return `${textNumber(Number(ratio.toPrecision(2)))}× the median of ${textDuration(kind.p50)}`;
}

/**
 * Names the innermost step that took most of the time, or else the longest.
 * @param {Instance} instance
 */
function stepLine(instance) {
	const steps = instance.steps.items.filter(step => step.at + (step.ns || 0) <= instance.ns);
	const step = steps.filter(({ ns = 0 }) => ns > instance.ns / 2).pop() || steps[0];

	if (!step || !instance.ns)
		return undefined;
	if (instance.self > instance.ns / 2 && !instance.unfinished)
		return !knownParts(instance.parts).length &&
			causeLine("plain", textShare(instance.self, instance.ns), "in none of its steps");
	return causeLine("plain", textShare(step.ns || 0, instance.ns), `in ${step.name} `,
		element("code", step.fields));
}

/**
 * @param {Instance} instance
 * @param {(instance: Instance) => void} open
 */
function findingCard(instance, open) {
	const parts = knownParts(instance.parts);

	return button(".panel.finding", () => open(instance),
		element("span.subject", element("b", data.spans.items[instance.span].name), " ",
			element("code", instance.fields)),
		element("span", element("strong", textDuration(instance.ns)),
			element("span.dim", ` ${textUsual(instance)}`)),
		parts.length > 0 && splitBar(parts),
		parts.length > 0 && partLine(parts[0], instance.ns),
		stepLine(instance),
		instance.lossy && element("span.dim", "Events were lost meanwhile."));
}

/**
 * @param {Instance[]} found
 * @param {(instance: Instance) => void} open
 */
function findingsSection(found, open) {
	return found.length > 0 && section("slow", "What was slow",
		element("div.cards", ...found.map(instance => findingCard(instance, open))));
}
