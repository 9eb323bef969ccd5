// SPDX-License-Identifier: GPL-2.0
// The data that ../data.c and ../instances.c write. Times and lengths are in nanoseconds.
"use strict";

/**
 * @template T
 * @typedef {{items: T[], omitted: number}} List
 */

/**
 * A column is its index and its count. For values, the least, the mean and the greatest follow.
 * For durations, the number of its first bin follows, and then each bin's count.
 * @typedef {{width: number, columns: number[][]}} Series
 */

/**
 * @typedef {"running" | "runnable" | "blocked" | "unknown"} State
 * @typedef {{ns: number, state: State, text: string}} Part
 * @typedef {Part & {at: number, track: number}} Stretch
 * @typedef {{count: number, min: number, p50: number, p99: number, max: number}} Percentiles
 */

/**
 * The spans of one name. A row of the histogram is [from, to, count].
 * @typedef {Percentiles & {name: string, total: number, self: number, unfinished: number,
 *	unbegun: number, lossy: number, parts: Part[], histogram: number[][],
 *	latency: Series}} Kind
 */

/**
 * A step or a mark, which has no ns. Those with one track began in one thread.
 * @typedef {{id: number, parent: number, at: number, name: string, fields: string, ns?: number,
 *	track?: number, thread?: string, end_fields?: string, unfinished?: true, lossy?: true,
 *	async?: true}} Step
 */

/**
 * One span, of the kind with the index span. Its rows have the longest first.
 * @typedef {{span: number, list: "slowest" | "unfinished" | "peaks", id: number, time: number,
 *	wall: string, thread: string, ns: number, self: number, track: number, fields: string,
 *	end_fields?: string, unfinished?: true, lossy?: true, async?: true, parts: Part[],
 *	steps: List<Step>, marks: List<Step>, stretches: List<Stretch>}} Instance
 */

/**
 * @typedef {{name: string, thread: string, depth: number, at: number, ns?: number,
 *	wait: number}} FlowStep
 * @typedef {{value: string, wall: string, ns: number, wait: number, lossy: boolean,
 *	steps: List<FlowStep>}} Flow
 * @typedef {Percentiles & {stages: string[], unfinished: number, slowest: Flow[]}} Way
 * @typedef {{name: string, count: number, nan: number, min?: string, mean?: string,
 *	max?: string, samples: Series}} Counter
 * @typedef {{wall?: string, ns?: number, cpu?: number, count?: number, packets: boolean}} Loss
 */

/**
 * @typedef {object} Data
 * @property {string} version of ltt
 * @property {number} count of events
 * @property {number} lost_events
 * @property {number} lost_packets
 * @property {boolean} has_states the trace has the scheduler's events
 * @property {boolean} has_cut some text was too long
 * @property {number} begin where each series starts. Times count from the trace's first event.
 * @property {number} end
 * @property {string} [wall] the date and time of begin, if the trace has a clock
 * @property {Series} rate counts the events
 * @property {Series} lost has the end of each loss, counted from begin
 * @property {List<Kind>} spans
 * @property {List<Instance>} instances
 * @property {List<Way>} flows
 * @property {List<{thread: string, parts: Part[]}>} threads
 * @property {List<{name: string, signal: number, meaning?: string, wall: string}>} signals
 * @property {List<Counter>} counters
 * @property {List<{name: string, count: number}>} events
 * @property {List<{name: string, host: string, count: number}>} processes
 * @property {List<Loss>} losses
 */

const BINS_PER_OCTAVE = 8;

/** @type {Data} */
const data = JSON.parse(String(document.querySelectorAll("#data")[0].textContent));

/** @type {Instance[][]} By the kind's index */
const instancesOf = data.spans.items.map(() => []);
for (const instance of data.instances.items)
	instancesOf[instance.span].push(instance);
