// SPDX-License-Identifier: GPL-2.0
/* The format of ltt report: one web page, which is written once the trace has ended. */
#include "sink/report/report.h"

#include <math.h>
#include <sys/param.h>

#include "sink/report/data.h"
#include "sink/report/html.h"

static void take_time(struct report *report, int64_t time)
{
	if (unlikely(!report->has_times)) {
		report->has_times = true;
		report->begin = time;
		report->end = time;
		report->events.start = time;
		report->lost.start = time;
	}
	report->end = MAX(report->end, time);
}

static void take_event(struct sink *sink, const struct event *event, bool paired)
{
	const struct name *name = registry_name(sink->registry, event);
	const struct value *sample = counter_sample(event);
	struct report *report = sink->state;

	if (event->time == EVENT_NO_TIME)
		return;
	take_time(report, event->time);
	series_count(&report->events, event->time);
	if (sample && isfinite(value_as_real(sample)))
		series_add(report_counter(report, name), event->time, value_as_real(sample));
	if (!paired)
		waterfalls_take_mark(&report->waterfalls, name->text, event, sink->around);
}

static void take_loss(struct sink *sink, const struct loss *loss)
{
	struct report *report = sink->state;

	if (report->num_losses < REPORT_LOSSES_MAX)
		report->losses[report->num_losses] = *loss;
	report->num_losses++;
	if (loss->time == EVENT_NO_TIME)
		return;
	take_time(report, loss->time);
	take_time(report, loss->until);
	series_add(&report->lost, loss->time,
		   (uint64_t)MAX(loss->until, report->begin) - report->begin);
}

static void take_opening(struct sink *sink, struct span *span)
{
	struct report *report = sink->state;

	take_time(report, span->begin);
	waterfalls_open(&report->waterfalls, span, sink->around);
}

static void take_span(struct sink *sink, const struct span *span)
{
	struct waterfall *waterfall = waterfall_end(span);
	struct report *report = sink->state;

	report->num_kinds = MAX(report->num_kinds, span->kind->index + 1);
	latency_take(report_latency(report, span->kind), waterfall, span->state == SPAN_FINISHED,
		     report->num_kinds);
	waterfalls_close(&report->waterfalls, waterfall);
}

static void take_stretch(struct sink *sink, const struct stretch *stretch)
{
	struct report *report = sink->state;

	waterfalls_take_stretch(&report->waterfalls, stretch, sink->around);
}

static void write_page(struct sink *sink, const struct summary *summary)
{
	html_put_before_data(sink->out);
	data_write(sink, summary);
	html_put_after_data(sink->out);
}

static void free_report(struct sink *sink)
{
	struct report *report = sink->state;
	struct latency *latencies = report->latencies.items;
	struct series *counters = report->counters.items;

	for (size_t i = 0; i < report->latencies.count; i++)
		latency_free(&latencies[i]);
	free(latencies);
	for (size_t i = 0; i < report->counters.count; i++)
		series_free(&counters[i]);
	free(counters);
	series_free(&report->lost);
	series_free(&report->events);
}

const struct sink_format sink_report = {
	.user = SINK_REPORT,
	.afterwards = "open it in a browser",
	.state_size = sizeof(struct report),
	.event = take_event,
	.loss = take_loss,
	.opened = take_opening,
	.span = take_span,
	.stretch = take_stretch,
	.summary = write_page,
	.end = free_report,
};
