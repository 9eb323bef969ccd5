// SPDX-License-Identifier: GPL-2.0
// Elements, tables and the tooltip. Strings only ever become text nodes, so they are no markup.
"use strict";

/** @typedef {Node | string | false | undefined} Child */

/** @param {Child[]} children */
function present(children) {
	return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @param {string} selector a tag, and any classes: "p.note.bad"
 * @param {Child[]} children
 */
function element(selector, ...children) {
	const [tag, ...classes] = selector.split(".");
	const result = document.createElement(tag);

	result.classList.add(...classes);
	result.append(...present(children));
	return result;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
function fill(parent, ...children) {
	parent.replaceChildren(...present(children));
}

/**
 * @param {string} classes
 * @param {() => void} action
 * @param {Child[]} children
 */
function button(classes, action, ...children) {
	const result = element(`button${classes}`, ...children);

	result.addEventListener("click", action);
	return result;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
function section(id, title, ...children) {
	const result = element("section", element("h2", title), ...children);

	result.id = id;
	return result;
}

/**
 * @param {string} title
 * @param {string} hint
 * @param {Child[]} children
 */
function figure(title, hint, ...children) {
	const caption = element("figcaption", element("h4", title), element("span.dim", hint));

	return element("figure", caption, ...children);
}

/**
 * Says how many items a list lacks, if any.
 * @param {List<unknown>} list
 * @param {string} noun
 * @param {string} cure
 */
function omission(list, noun, cure, plural = `${noun}s`) {
	const verb = list.omitted === 1 ? "is" : "are";

	return list.omitted > 0 && element("p.omission",
		`${textPlural(list.omitted, noun, plural)} ${verb} left out. ${cure}`);
}

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(item: T) => Child} cell
 * @property {(item: T) => number} [value] to sort by; such a column is aligned to the right
 * @property {string} [classes] ".name" takes the spare room; a narrow page hides ".wide"
 */

/**
 * A click on a heading sorts by it, and one on a row calls choose.
 * @template T
 * @param {T[]} items
 * @param {Column<T>[]} columns
 * @param {(index: number) => void} [choose]
 */
function table(items, columns, choose) {
	const classes = columns.map(column => (column.value ? ".number" : "") + (column.classes || ""));
	const rows = items.map((item, index) => {
		const cells = columns.map((column, i) => element(`td${classes[i]}`, column.cell(item)));
		const row = element("tr", ...cells);

		if (choose) {
			fill(cells[0], element("button", ...cells[0].childNodes));
			row.addEventListener("click", () => choose(index));
		}
		return row;
	});
	const body = element("tbody", ...rows);
	const headings = columns.map(({ title, value }, i) => {
		const sort = () => {
			const keys = items.map(value || (() => 0));

			body.append(...[...keys.keys()].sort((a, b) => keys[b] - keys[a]).map(j => rows[j]));
			headings.forEach((heading, j) =>
				heading.setAttribute("aria-sort", i === j ? "descending" : "none"));
		};

		return element(`th${classes[i]}`, value ? button("", sort, title) : title);
	});
	const head = element("thead", element("tr", ...headings));

	return {
		node: element("div.scroll", element(choose ? "table.choices" : "table", head, body)),
		rows,
	};
}

/**
 * Scrolls a table, but not the page.
 * @param {HTMLElement} node
 * @param {HTMLElement} row
 */
function revealRow(node, row) {
	const top = row.offsetTop, height = row.offsetHeight;

	if (top - height < node.scrollTop || top + height > node.scrollTop + node.clientHeight)
		node.scrollTop = top - node.clientHeight / 2;
}

/**
 * @param {Element[]} choices
 * @param {number} index may be -1
 */
function markChosen(choices, index) {
	choices.forEach((choice, i) => choice.setAttribute("aria-current", String(i === index)));
}

const tooltip = element("div.tooltip");

/**
 * @param {HTMLElement} target
 * @param {(x: number, y: number, width: number) => Child[]} describe gets the pointer's place
 */
function addTooltip(target, describe) {
	/** @param {PointerEvent} event */
	function show(event) {
		const box = target.getBoundingClientRect();
		const lines = describe(event.clientX - box.left, event.clientY - box.top, box.width);

		fill(tooltip, ...present(lines).map(line => element("div", line)));
		const room = document.documentElement.clientWidth - tooltip.offsetWidth - 8;
		const above = event.clientY - tooltip.offsetHeight - 12;

		tooltip.style.transform = `translate(${Math.max(8, Math.min(event.clientX + 14, room))}px,
			${above < 8 ? event.clientY + 18 : above}px)`;
	}

	target.addEventListener("pointermove", show);
	target.addEventListener("pointerdown", show);
	target.addEventListener("pointerleave", event => {
		if (event.pointerType !== "touch")
			fill(tooltip);
	});
}
