// SPDX-License-Identifier: GPL-2.0
// Numbers as text.
"use strict";

/** @type {[number, string][]} */
const TIME_UNITS = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"], [1, "ns"]];

/** @param {number} ns */
function unitOf(ns) {
	return TIME_UNITS.find(([scale]) => Math.abs(ns) >= scale) || TIME_UNITS[3];
}

/**
 * Rounded down to three digits, as ltt stats has it
 * @param {number} ns
 */
function textDuration(ns) {
	const [scale, unit] = unitOf(ns);
	const decimals = scale === 1 || ns >= 100 * scale ? 0 : ns >= 10 * scale ? 1 : 2;
	const digits = Math.floor(ns / (scale / 10 ** decimals));

	return `${(digits / 10 ** decimals).toFixed(decimals)}\u00a0${unit}`;
}

/**
 * A round number on an axis, in the unit that suits largest
 * @param {number} ns
 */
function textTick(ns, largest = ns) {
	const [scale, unit] = unitOf(largest);

	return ns ? `${Number((ns / scale).toFixed(9))}\u00a0${unit}` : "0";
}

/** @param {number} count */
function textCount(count) {
	return Math.round(count).toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} noun
 */
function textPlural(count, noun, plural = `${noun}s`) {
	return `${textCount(count)} ${count === 1 ? noun : plural}`;
}

/** @param {number} value */
function textNumber(value) {
	const size = Math.abs(value);

	if (!Number.isFinite(value))
		return String(value);
	if (size >= 1e15 || (size && size < 1e-4))
		return Number(value.toPrecision(4)).toExponential();
	return size >= 1000 ? textCount(value) : String(Number(value.toPrecision(4)));
}

/**
 * An integer keeps all its digits, which a double might not hold.
 * @param {string} sample
 */
function textSample(sample) {
	return /^-?\d+$/.test(sample) ? sample.replace(/\B(?=(\d{3})+$)/g, ",") :
		textNumber(Number(sample));
}

/**
 * Short enough for an axis
 * @param {number} value
 */
function textCompact(value) {
	const size = Math.abs(value);

	if (size < 1e4 || size >= 1e15)
		return textNumber(value);
	return value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 4 });
}

/**
 * @param {number} part
 * @param {number} whole
 */
function textShare(part, whole) {
	const percent = whole ? 100 * part / whole : 0;

	return part && percent < 0.5 ? "<1%" : `${Math.round(percent)}%`;
}

/**
 * To the microsecond
 * @param {string} wall
 */
function textClock(wall) {
	return wall.slice(0, -3);
}

/** @param {{fields: string, end_fields?: string}} span */
function textFields(span) {
	return span.end_fields ? `${span.fields} → ${span.end_fields}`.trim() : span.fields;
}
