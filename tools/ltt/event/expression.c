// SPDX-License-Identifier: GPL-2.0
/* Evaluates an expression. A value that is missing, or makes no sense where it stands, is NULL. */
#include "event/expression.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <sys/param.h>

/* Beside the -1, 0 and 1 of ORDER(): neither is less, and yet they are not equal. */
#define UNORDERED 2

static bool is_integer(const struct value *value)
{
	return value->type <= VALUE_BOOL;
}

static bool is_number(const struct value *value)
{
	return value->type <= VALUE_DOUBLE;
}

static bool is_beyond_signed(const struct value *integer)
{
	return integer->type != VALUE_SIGNED && integer->s < 0;
}

/* Equal bits are equal numbers, as in C, so that -1 finds an unsigned field's "all ones". */
static inline int order_numbers(const struct value *a, const struct value *b)
{
	if (unlikely(!is_integer(a) || !is_integer(b))) {
		const double left = value_as_real(a), right = value_as_real(b);

		return isunordered(left, right) ? UNORDERED : ORDER(left, right);
	}
	if (a->u == b->u)
		return 0;
	return (value_is_negative_integer(b) - value_is_negative_integer(a)) ?: ORDER(a->u, b->u);
}

static bool read_number(const struct value *text, struct value *number)
{
	char copy[32], *end;

	if (!text->length || text->length >= sizeof(copy))
		return false;
	*(char *)mempcpy(copy, text->data, text->length) = '\0';
	if (!isdigit((unsigned char)copy[*copy == '-']))
		return false;
	errno = 0;
	if (*copy == '-')
		*number = (struct value){ .type = VALUE_SIGNED, .s = strtoll(copy, &end, 10) };
	else
		*number = (struct value){ .type = VALUE_UNSIGNED, .u = strtoull(copy, &end, 10) };
	if (*end || errno)
		*number = (struct value){ .type = VALUE_DOUBLE, .real = strtod(copy, &end) };
	return end == copy + text->length;
}

/* @node gave @text. If it is a string with wildcards, the answer is 0 or UNORDERED. */
static int order_texts(const struct node *node, const struct value *text, const char *other,
		       size_t length)
{
	int order;

	if (node->literal.num_stars)
		return literal_matches(&node->literal, other, length) ? 0 : UNORDERED;
	order = memcmp(text->data, other, MIN(text->length, length));
	return order ? ORDER(order, 0) : ORDER(text->length, length);
}

/* Beside text, an enum is its label. Text that spells a number is that number. */
static noinline int order_with_text(const struct node *node, const struct value *text,
				    const struct value *other)
{
	struct outbuf digits = {};
	struct value number;
	int order;

	if (value_has_data(other))
		return order_texts(node, text, other->data, other->length);
	if (!is_number(other))
		return UNORDERED;
	if (!node->literal.num_stars && read_number(text, &number))
		return order_numbers(&number, other);
	if (other->label)
		return order_texts(node, text, other->label, strlen(other->label));
	value_put_scalar(&digits, other);
	order = order_texts(node, text, digits.start, outbuf_size(&digits));
	outbuf_free(&digits);
	return order ? UNORDERED : 0;
}

static inline int order_values(const struct node *node, const struct value *left,
			       const struct value *right)
{
	int order;

	if (is_number(left) && is_number(right))
		return order_numbers(left, right);
	if (value_has_data(left) && !node->right->literal.num_stars)
		return order_with_text(node->left, left, right);
	if (!value_has_data(right))
		return value_equals(left, right) ? 0 : UNORDERED;
	order = order_with_text(node->right, right, left);
	return order == UNORDERED ? order : -order;
}

/* Whether @side names a span that is also known as @text, which @other gave. */
static bool equals_alias(const struct node *side, const struct node *other,
			 const struct value *text, const struct subject *subject)
{
	const char *alias;

	if (side->operation != OP_OPERAND || !value_has_data(text))
		return false;
	for (unsigned int i = 0; (alias = operand_alias(side->operand, subject, i)); i++) {
		if (!order_texts(other, text, alias, strlen(alias)))
			return true;
	}
	return false;
}

static const struct value *compute(const struct node *node, struct subject *subject,
				   struct value *room);

static inline const struct value *value_of(const struct node *node, struct subject *subject,
					   struct value *room)
{
	if (node->operation == OP_LITERAL)
		return &node->literal.value;
	if (likely(node->operation == OP_OPERAND))
		return operand_value(node->operand, subject, room);
	return compute(node, subject, room);
}

static bool compare(const struct node *node, struct subject *subject)
{
	struct value rooms[2];
	const struct value *left = value_of(node->left, subject, &rooms[0]);
	const struct value *right = left ? value_of(node->right, subject, &rooms[1]) : NULL;
	int order;

	if (!right)
		return false;
	order = order_values(node, left, right);
	if (node->operation <= OP_UNEQUAL && order && value_has_data(left) &&
	    (equals_alias(node->left, node->right, right, subject) ||
	     equals_alias(node->right, node->left, left, subject)))
		order = 0;
	switch (node->operation) {
	case OP_EQUAL:
		return !order;
	case OP_UNEQUAL:
		return order;
	case OP_LESS:
		return order < 0;
	case OP_AT_MOST:
		return order <= 0;
	case OP_GREATER:
		return order == 1;
	default:
		return order == 1 || !order;
	}
}

static bool is_true(const struct value *value)
{
	if (!value)
		return false;
	if (value_has_data(value))
		return value->length;
	return !is_number(value) || value_as_real(value) != 0;
}

static bool holds(const struct node *node, struct subject *subject)
{
	struct value room;

	if (likely(node->operation >= OP_EQUAL))
		return compare(node, subject);
	switch (node->operation) {
	case OP_NOT:
		return !holds(node->left, subject);
	case OP_AND:
		return holds(node->left, subject) && holds(node->right, subject);
	case OP_OR:
		return holds(node->left, subject) || holds(node->right, subject);
	default:
		return is_true(value_of(node, subject, &room));
	}
}

static const struct value *integer(struct value *room, bool is_unsigned, uint64_t bits)
{
	*room = (struct value){ .type = is_unsigned ? VALUE_UNSIGNED : VALUE_SIGNED, .u = bits };
	return room;
}

static const struct value *negate(const struct value *number, struct value *room)
{
	if (is_integer(number) &&
	    (value_is_negative_integer(number) || number->u <= UINT64_C(1) << 63))
		return integer(room, value_is_negative_integer(number), -number->u);
	*room = (struct value){ .type = VALUE_DOUBLE, .real = -value_as_real(number) };
	return room;
}

/* As in LTTng, these work on 64 bits with no sign, and the result has one, unless an operand cannot. */
static const struct value *combine(enum operation operation, const struct value *a,
				   const struct value *b, struct value *room)
{
	const bool is_unsigned = is_beyond_signed(a) || is_beyond_signed(b);

	switch (operation) {
	case OP_SHIFT_LEFT:
		return b->u < 64 ? integer(room, is_unsigned, a->u << b->u) : NULL;
	case OP_SHIFT_RIGHT:
		return b->u < 64 ? integer(room, is_unsigned, a->u >> b->u) : NULL;
	case OP_BIT_AND:
		return integer(room, is_unsigned, a->u & b->u);
	case OP_BIT_XOR:
		return integer(room, is_unsigned, a->u ^ b->u);
	default:
		return integer(room, is_unsigned, a->u | b->u);
	}
}

static const struct value *compute(const struct node *node, struct subject *subject,
				   struct value *room)
{
	const struct value *left, *right;
	struct value spare;

	if (node->operation >= OP_NOT)
		return integer(room, false, holds(node, subject));
	left = value_of(node->left, subject, room);
	if (!left || !is_number(left))
		return NULL;
	if (node->operation == OP_PLUS)
		return left;
	if (node->operation == OP_MINUS)
		return negate(left, room);
	if (!is_integer(left))
		return NULL;
	if (node->operation == OP_COMPLEMENT)
		return integer(room, false, ~left->u);
	right = value_of(node->right, subject, &spare);
	return right && is_integer(right) ? combine(node->operation, left, right, room) : NULL;
}

bool expression_holds_for_event(const struct expression *expression, const struct event *event)
{
	return holds(expression->root, &(struct subject){ .event = event });
}

bool expression_holds_for_span(const struct expression *expression, const struct span *span,
			       const struct event *end)
{
	struct subject subject = { .span = span, .event = end };

	if (holds(expression->root, &subject))
		return true;
	subject.end_first = true;
	return subject.ambiguous && holds(expression->root, &subject);
}

bool expression_node_holds(const struct node *node, struct subject *subject)
{
	return holds(node, subject);
}

const struct value *expression_node_value(const struct node *node, struct subject *subject,
					  struct value *room)
{
	return value_of(node, subject, room);
}

bool expression_uses(const struct expression *expression, enum operand_type type)
{
	for (size_t i = 0; i < expression->num_operands; i++) {
		if (expression->operands[i]->type == type)
			return true;
	}
	return false;
}

bool expression_has_text(const struct expression *expression)
{
	for (size_t i = 0; i < expression->num_nodes; i++) {
		if (expression->nodes[i]->literal.value.type == VALUE_TEXT)
			return true;
	}
	return false;
}

void expression_search(struct expression *expression, const struct event *event)
{
	expression->all_met = true;
	for (size_t i = 0; i < expression->num_operands; i++) {
		operand_look_for(expression->operands[i], event);
		expression->all_met &= expression->operands[i]->met;
	}
}
