/* SPDX-License-Identifier: GPL-2.0 */
/* The language of --where: LTTng's filters, with spans and times. */
#ifndef LTT_EXPRESSION_H
#define LTT_EXPRESSION_H

#include "event/literal.h"

/* These bound the depth of recursion, and the work for each event. */
#define EXPRESSION_LENGTH_MAX 4096
#define EXPRESSION_NESTING_MAX 32

enum operation {
	OP_LITERAL,
	OP_OPERAND,

	OP_PLUS,
	OP_MINUS,
	OP_COMPLEMENT,
	OP_SHIFT_LEFT,
	OP_SHIFT_RIGHT,
	OP_BIT_AND,
	OP_BIT_XOR,
	OP_BIT_OR,

	/* The rest are true or false. */
	OP_NOT,
	OP_AND,
	OP_OR,
	OP_EQUAL,
	OP_UNEQUAL,
	OP_LESS,
	OP_AT_MOST,
	OP_GREATER,
	OP_AT_LEAST,
};

struct node {
	enum operation operation;
	const struct node *left, *right; /* @right is NULL if it takes only one */
	struct literal literal;
	struct operand *operand;
	const char *at; /* where its text starts; only while it is being parsed */
};

/* Zeroed, it is empty, and @root is NULL. */
struct expression {
	const struct node *root;
	struct operand **operands;
	size_t num_operands;

	/* private: */
	struct node **nodes;
	size_t num_nodes, length;
	bool all_met;
};

/* Adds @text, which must hold as well as what was there. Only expression_free() follows a failure. */
bool expression_parse(struct expression *expression, const char *text, struct mistake *mistake);
void expression_free(struct expression *expression);
bool expression_uses(const struct expression *expression, enum operand_type type);
bool expression_has_text(const struct expression *expression);

static inline bool expression_names_spans(const struct expression *expression)
{
	return expression_uses(expression, OPERAND_SPAN) ||
	       expression_uses(expression, OPERAND_DURATION);
}

bool expression_holds_for_event(const struct expression *expression, const struct event *event);
/* It holds if it does with the beginning's values, or with the end's. @end may be NULL. */
bool expression_holds_for_span(const struct expression *expression, const struct span *span,
			       const struct event *end);

/* For a part of an expression. The value is NULL if it is missing, and may be made in @room. */
bool expression_node_holds(const struct node *node, struct subject *subject);
const struct value *expression_node_value(const struct node *node, struct subject *subject,
					  struct value *room);

void expression_search(struct expression *expression, const struct event *event);

/* Notes which of the operands @event has. */
static inline void expression_look_at(struct expression *expression, const struct event *event)
{
	if (unlikely(!expression->all_met))
		expression_search(expression, event);
}

#endif
