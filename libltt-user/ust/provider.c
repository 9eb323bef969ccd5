// SPDX-License-Identifier: MIT
/* A provider's constructor and destructor call these. Its events become a facility. */
#include <stdlib.h>

#include <lttng/urcu/urcu-ust.h>

#include "binding.h"
#include "channel.h"
#include "complain.h"
#include "describe.h"

struct lttng_ust_registered_probe {
	unsigned int num_events;
	struct ust_event events[];
};

/* For a provider of which nothing is recorded. Given NULL, it would abort the program. */
static struct lttng_ust_registered_probe ignored;

static void skip_event(const struct ust_event *event, const char *reason)
{
	ust_complain("%s:%s is not recorded, since %s.", event->desc->probe_desc->provider_name,
		     event->desc->event_name, reason);
}

static bool is_bound(const struct ust_event *event)
{
	return event->common.enabled;
}

/* If the kernel refuses the events, 'ltt doctor' says why, as it does for any program. */
static void register_events(struct lttng_ust_registered_probe *probe, struct ltt_site **sites)
{
	for (unsigned int i = 0; i < probe->num_events; i++) {
		const char *problem = ust_describe(&probe->events[i]);

		if (problem)
			skip_event(&probe->events[i], problem);
		else
			sites[i] = &probe->events[i].site;
	}
	ltt_register_sites(LTT_RUNTIME_ABI, sites, sites + probe->num_events);

	for (unsigned int i = 0; i < probe->num_events; i++) {
		struct ust_event *event = &probe->events[i];

		if (!event->site.fac_id)
			continue;
		ust_channel_open(event);
		if (!ust_bind(event)) {
			event->common.enabled = 0;
			skip_event(event, "there is no memory");
		}
	}
}

static struct lttng_ust_registered_probe *add_provider(const struct lttng_ust_probe_desc *desc)
{
	struct lttng_ust_registered_probe *probe;
	struct ltt_site **sites;

	if (!ust_knows_abi(desc)) {
		ust_complain(
			"the provider %s is not recorded, since it was built for version %u.%u of LTTng-UST's ABI, which this ltt does not know. Try a newer ltt, or build the program with ltt-lttng.",
			desc->provider_name, desc->major, desc->minor);
		return &ignored;
	}
	probe = calloc(1, sizeof(*probe) + desc->nr_events * sizeof(*probe->events));
	sites = calloc(desc->nr_events + 1, sizeof(*sites));
	if (probe && sites) {
		for (; probe->num_events < desc->nr_events; probe->num_events++)
			probe->events[probe->num_events].desc = desc->event_desc[probe->num_events];
		register_events(probe, sites);
	} else {
		ust_complain("the provider %s is not recorded, since there is no memory.",
			     desc->provider_name);
	}
	free(sites);
	return probe ?: &ignored;
}

struct lttng_ust_registered_probe *lttng_ust_probe_register(const struct lttng_ust_probe_desc *desc)
{
	const int saved = errno;
	struct lttng_ust_registered_probe *probe = add_provider(desc);

	errno = saved;
	return probe;
}

void lttng_ust_probe_unregister(struct lttng_ust_registered_probe *probe)
{
	if (!probe || probe == &ignored)
		return;
	for (unsigned int i = 0; i < probe->num_events; i++) {
		if (is_bound(&probe->events[i]))
			ust_unbind(&probe->events[i]);
	}

	/* A signal handler that calls exit() from within a probe would wait for itself. */
	if (lttng_ust_urcu_read_ongoing())
		return;
	lttng_ust_urcu_synchronize_rcu();
	for (unsigned int i = 0; i < probe->num_events; i++)
		ust_forget(&probe->events[i]);
	free(probe);
}
