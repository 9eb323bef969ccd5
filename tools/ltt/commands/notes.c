// SPDX-License-Identifier: GPL-2.0
#include "commands/notes.h"

#include "base/message.h"
#include "sink/page.h"

#define USE_ASYNC "use ltt_async_span(), or ltt_begin() and ltt_end(), which write a span_id."

static void explain_rule(const struct span_kind *kind)
{
	if (!kind->met_begin || !kind->met_end)
		message("--span: there is no event '%s'. Give the whole name, as 'ltt stats' lists it.",
			kind->met_begin ? kind->end : kind->begin);
	else if (kind->num_without_field)
		message("--span: %s event%s of %s had no field '%s'; 'ltt print' shows the fields",
			text_count(kind->num_without_field).text,
			text_plural(kind->num_without_field), kind->name, kind->field);
}

/* One cause tends to spoil several kinds, so only the surest case is told. */
static void explain_doubts(const struct pairing *pairing)
{
	static const char *const texts[] = {
		[DOUBT_IN_ITSELF] =
			"ran inside itself with another id or flow. If that is not recursion but coroutines or callbacks that take turns, its lengths are wrong: " USE_ASYNC,
		[DOUBT_ORDER] =
			"ended out of order in its thread, so its steps cannot be told from other work. For spans that interleave, " USE_ASYNC,
		[DOUBT_SHARED_ID] =
			"was open twice with one span_id, so its ends may be mixed up. Give ltt_begin() an id that is unique in its process, or use ltt_async_span().",
		[DOUBT_OTHER_ID] =
			"ended with another id than it began with, so its lengths may be wrong. For spans that interleave or change threads, " USE_ASYNC,
		[DOUBT_THREAD] =
			"seems to end in another thread than it began in, unless the trace cuts both off. To pair such halves, " USE_ASYNC,
	};
	const struct span_kind *kind, *surest = NULL;

	for (size_t i = 0; (kind = pairing_kind(pairing, i)); i++) {
		if (!kind->begin && kind->doubt > (surest ? surest->doubt : DOUBT_NONE))
			surest = kind;
	}
	if (surest)
		message("%s %s", surest->name, texts[surest->doubt]);
}

static void explain_unnamed(const struct pairing *pairing)
{
	const struct span_kind *kind, *most = NULL;
	uint64_t count = 0;

	for (size_t i = 0; (kind = pairing_kind(pairing, i)); i++) {
		count += kind->num_unnamed;
		if (kind->num_unnamed > (most ? most->num_unnamed : 0))
			most = kind;
	}
	if (most)
		message("span_name has too many values, so the event's name alone, such as %s, stands for %s span%s. The limits are %d for an event and %d in all; put what varies in another field.",
			most->name, text_count(count).text, text_plural(count), SPAN_NAMES_EACH_MAX,
			SPAN_NAMES_MAX);
}

void notes_on_spans(const struct pairing *pairing, const struct pairing_troubles *troubles)
{
	const struct span_kind *kind;

	for (size_t i = 0; (kind = pairing_kind(pairing, i)); i++) {
		if (kind->begin && !troubles->lacks_times)
			explain_rule(kind);
	}
	if (troubles->num_given_up)
		message("too many spans were open at once, so the %s oldest count as unfinished. -x leaves out a beginning that has no end.",
			text_count(troubles->num_given_up).text);
	if (troubles->lacks_threads)
		message("the trace has no thread ids, so spans were paired as if there were one thread. Record with 'lttng add-context -u -t vpid -t vtid'.");
	else if (!troubles->num_given_up)
		explain_doubts(pairing);
	if (troubles->lacks_times)
		message("the trace has no clock, so its events make no spans");
	explain_unnamed(pairing);
}

/* Returns whether there was anything to say. */
static bool explain_operand(const char *option, const struct operand *operand)
{
	const char *name = operand->text;

	if (operand->met)
		return false;
	if (operand->type == OPERAND_CONTEXT)
		message("%s: no event has the context '%s'; 'ltt print --json' shows the contexts",
			option, name);
	else if (operand->similar)
		message("%s: no event has a field '%s', but some have '%s'", option, name,
			operand->similar);
	else if (operand_is_variable(name))
		message("%s: no event has a field '%s'. Try '$%s', in single quotes.", option, name,
			name);
	else
		message("%s: no event has a field '%s'. 'ltt print' shows the fields%s.", option,
			name, operand->may_be_text ? "; text goes in double quotes" : "");
	return true;
}

bool notes_on_operands(const char *option, const struct expression *expression)
{
	struct map told = {};
	bool any = false;

	for (size_t i = 0; i < expression->num_operands; i++) {
		const struct operand *operand = expression->operands[i];
		bool *is_told = map_obtain_string(&told, operand->text, sizeof(bool));

		if (!*is_told)
			any |= explain_operand(option, operand);
		*is_told = true;
	}
	map_clear(&told);
	return any;
}

void notes_on_where(const struct expression *where, uint64_t num_kept)
{
	if (!notes_on_operands("--where", where) && !num_kept)
		message("--where holds for no event and no span%s",
			expression_has_text(where) ?
				". Text must match whole, in the same letter case; * matches anything." :
				"");
}

void notes_on_groups(const struct groups *groups)
{
	for (size_t i = 0; i < groups->num_operands; i++)
		explain_operand("--by", &groups->operands[i]);
}

void notes_on_losses(const struct summary *summary, const char *trace)
{
	const uint64_t count = summary->lost_events ?: summary->lost_packets;

	if (count)
		message("%s has lost %s %s%s, so spans may be missing or too long; 'ltt print' shows where",
			trace, text_count(count).text, summary->lost_events ? "event" : "packet",
			text_plural(count));
}

void notes_on_flows(const struct flows *flows, const struct ways *ways)
{
	if (flows->num_retired)
		message("there were too many flows to keep, so the %s that had been idle longest were taken to be over. Any that waited %s or more between two steps may count as two; --since and --until choose fewer.",
			text_count(flows->num_retired).text,
			text_duration(flows->shortest_rest).text);
	if (ways->num_other)
		message("flows took more than %d ways, so %s on further ones count together. -e and -x choose the steps.",
			WAYS_MAX, text_count(ways->num_other).text);
	if (ways->num_omitted)
		message("flows were too long, so their figures for steps and waits leave out %s step%s. The limits are %d in a flow, of %d kinds; give each piece of work a value of its own.",
			text_count(ways->num_omitted).text, text_plural(ways->num_omitted),
			FLOW_STEPS_MAX, WAY_STAGES_MAX);
}

void notes_of_format(struct outbuf *notes)
{
	char *text = outbuf_take(notes);

	for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1)
		message("%.*s", (int)(end - line), line);
	free(text);
}
