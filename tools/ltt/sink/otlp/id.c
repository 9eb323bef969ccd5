// SPDX-License-Identifier: GPL-2.0
#include "sink/otlp/id.h"

#include <endian.h>
#include <sys/param.h>

struct thread_ids {
	bool known;
	struct otlp_id seed;
	int64_t time; /* at which its last span began */
	uint64_t count; /* of its spans that began then, as many do under a coarse clock */
};

/* SplitMix64's output function. Samplers take a trace's id to be random in every bit. */
static uint64_t scramble(uint64_t word)
{
	word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
	word = (word ^ word >> 27) * 0x94d049bb133111eb;
	return word ^ word >> 31;
}

static void hash_word(struct otlp_id *hash, uint64_t word)
{
	hash->low = scramble(hash->low ^ word) + hash->high;
	hash->high = scramble(hash->high ^ hash->low) + 0x9e3779b97f4a7c15;
}

static void hash_string(struct otlp_id *hash, const char *text)
{
	const size_t length = strlen(text);

	hash_word(hash, length);
	for (size_t done = 0; done < length; done += sizeof(uint64_t)) {
		uint64_t word = 0;

		memcpy(&word, text + done, MIN(sizeof(word), length - done));
		hash_word(hash, le64toh(word));
	}
}

struct otlp_id otlp_id_next(struct otlp_ids *ids, const struct thread *thread, int64_t time,
			    const char *name)
{
	struct thread_ids *its = table_at(&ids->threads, thread->index, sizeof(*its));
	struct otlp_id id;

	if (!its->known) {
		hash_string(&its->seed, thread->process->hostname);
		hash_word(&its->seed, thread->process->pid_ns);
		hash_word(&its->seed, thread->process->pid);
		hash_word(&its->seed, thread->tid);
		its->known = true;
	}
	if (time != its->time)
		its->count = 0;
	its->time = time;

	id = its->seed;
	hash_word(&id, time);
	hash_string(&id, name);
	hash_word(&id, its->count++);
	id.low = id.low ?: 1;
	return id;
}

void otlp_ids_free(struct otlp_ids *ids)
{
	free(ids->threads.items);
}

void otlp_put_ids(struct outbuf *out, struct otlp_id trace, uint64_t span)
{
	put_string(out, "\"traceId\":\"");
	put_hex(out, trace.high, 16);
	put_hex(out, trace.low, 16);
	put_string(out, "\",\"spanId\":\"");
	put_hex(out, span, 16);
	put_char(out, '"');
}
