// SPDX-License-Identifier: GPL-2.0
// Puts the page together.
"use strict";

function header() {
	const [busiest] = data.processes.items;
	const others = data.processes.items.length + data.processes.omitted - 1;
	const title = !busiest ? "An empty trace" : busiest.name === "- -" ? "A trace" : busiest.name;
	const facts = present([
		textPlural(data.count, "event") +
			(data.wall ? ` in ${textDuration(data.end - data.begin)}` : ""),
		data.wall && data.wall.slice(0, -10),
		busiest && busiest.host !== "(none)" && busiest.host,
	]);

	document.title = `${title} – ltt report`;
	return element("header", element("span.logo", "ltt"),
		element("h1", title, others > 0 &&
			element("span.dim", ` and ${textPlural(others, "more process", "more processes")}`)),
		element("p.dim", facts.join(" · ")));
}

/** What a reader must know before trusting the rest */
function notices() {
	const lost = present([
		data.lost_events > 0 && textPlural(data.lost_events, "event"),
		data.lost_packets > 0 && textPlural(data.lost_packets, "packet"),
	]);

	return [
		lost.length > 0 && element("p.notice",
			element("b", `The trace lost ${lost.join(" and ")}.`),
			" The charts are shaded where that happened. A larger buffer helps."),
		...data.signals.items.map(({ name, signal, meaning, wall }) => element("p.notice",
			element("b", `${name} was ended by signal ${signal}`),
			`${meaning ? ` (${meaning})` : ""} at ${textClock(wall)}.`)),
		omission(data.signals, "earlier signal", "ltt stats --json has them."),
	];
}

function slowSections() {
	if (!data.count)
		return [element("p.panel.absence", "The trace has no events, or none were chosen.")];
	if (!data.wall)
		return [element("p.panel.absence", "The trace has no clock, so it has no spans.")];
	if (!data.spans.items.length)
		return [element("p.panel.absence", "There are no spans. ltt_span() writes one, and " +
			"--span BEGIN,END times any two events.")];
	const found = findSlow();
	const spans = spansSection(found[0]);

	return [findingsSection(found, spans.open), spans.node];
}

document.body.append(element("main", header(), ...notices(), ...slowSections(), flowsSection(),
	threadsSection(), countersSection(), eventsSection(), lossesSection(),
	element("footer.dim", `Written by ltt ${data.version}. `,
		"The charts' times count from the trace's first event. ",
		data.has_cut && "Long text is cut where it ends in “…”; ltt print has all of it.")),
tooltip);
for (const type of ["scroll", "pointerdown"])
	addEventListener(type, () => fill(tooltip), true);
