/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Gives each span its trace and its parent. A span is in the trace of its flow, or else in that
 * of the span around it, or else in one of its own.
 *
 * A span may name its flow only at its end, after the spans inside it have closed. So those wait
 * in it until it is *settled*, which means that its trace can no longer change.
 */
#ifndef LTT_OTLP_TREE_H
#define LTT_OTLP_TREE_H

#include "sink/otlp/flows.h"
#include "sink/otlp/request.h"

/* What the tree adds to a span's JSON is less than this. */
#define OTLP_IDS_BYTES_MAX 1024

/* An open span's place in the tree. */
struct otlp_node;

TAILQ_HEAD(otlp_node_queue, otlp_node);

/**
 * struct otlp_tree - Use otlp_tree_init().
 * @flows: and their traces
 * @num_strays: steps that named their flow when they were settled in another trace
 */
struct otlp_tree {
	struct otlp_flows flows;
	uint64_t num_strays;

	/* private: */
	struct otlp_request request;
	struct otlp_ids ids;
	struct otlp_node_queue holders; /* those in which spans wait, the oldest first */
	size_t waiting_bytes;
	struct outbuf text;
};

void otlp_tree_init(struct otlp_tree *tree, struct outbuf *out);
/* Comes once every node is closed. Writes the rest, and frees the tree's memory. */
void otlp_tree_finish(struct otlp_tree *tree);

/* @around is open, or NULL. */
struct otlp_node *otlp_tree_open(struct otlp_tree *tree, struct otlp_node *around,
				 const struct thread *thread, int64_t time, const char *name);
/* Makes an open span a step of the flow with this @value, unless it is a step already. */
void otlp_tree_join(struct otlp_tree *tree, struct otlp_node *node, const struct value *value);
/* For a mark that is a step of a flow. False if the span @around it is not in the flow's trace. */
bool otlp_tree_take_mark(struct otlp_tree *tree, struct otlp_node *around,
			 const struct value *value);
/* @members are those of the Span's JSON, other than its ids and links. */
void otlp_tree_close(struct otlp_tree *tree, struct otlp_node *node, const struct outbuf *members);

#endif
