// SPDX-License-Identifier: GPL-2.0
#include "event/outlook.h"

#include <sys/param.h>

#include "base/text.h"

/* Characters that stand for themselves in a glob, and that no name is escaped for. */
#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_:.-"

typedef enum outlook test_judge(const struct node *test, void *context);

/* Judges every test, even where one would settle it, since a judge may be collecting limits. */
static enum outlook weigh(const struct node *node, test_judge *judge, void *context)
{
	enum outlook left, right;

	if (node->operation < OP_NOT || node->operation > OP_OR)
		return judge(node, context);
	left = weigh(node->left, judge, context);
	if (node->operation == OP_NOT)
		return OUTLOOK_SURE - left;
	right = weigh(node->right, judge, context);
	return node->operation == OP_AND ? MIN(left, right) : MAX(left, right);
}

static enum outlook certainly(bool holds)
{
	return holds ? OUTLOOK_SURE : OUTLOOK_NEVER;
}

static bool is_operand(const struct node *node, enum operand_type type)
{
	return node && node->operation == OP_OPERAND && node->operand->type == type;
}

static bool uses(const struct node *node, enum operand_type type)
{
	return node &&
	       (is_operand(node, type) || uses(node->left, type) || uses(node->right, type));
}

/* What @test compares an operand of @type with, or NULL. */
static const struct node *compared_with(const struct node *test, enum operand_type type)
{
	if (test->operation < OP_EQUAL)
		return NULL;
	if (is_operand(test->left, type))
		return test->right;
	return is_operand(test->right, type) ? test->left : NULL;
}

/* The same, for == and != with a string. */
static const struct literal *equated_with(const struct node *test, enum operand_type type)
{
	const struct node *other = compared_with(test, type);

	if (!other || test->operation > OP_UNEQUAL || other->literal.value.type != VALUE_TEXT)
		return NULL;
	return &other->literal;
}

static enum outlook of_equality(const struct node *test, enum outlook equal)
{
	return test->operation == OP_EQUAL ? equal : OUTLOOK_SURE - equal;
}

static bool matches_half(const struct literal *literal, const char *stem, size_t length,
			 const char *suffix)
{
	char *name = xmalloc(length + strlen(suffix) + 1);
	const char *end = stpcpy(mempcpy(name, stem, length), suffix);
	const bool matches = literal_matches(literal, name, end - name);

	free(name);
	return matches;
}

/* A span is equal to the name of its end only once it has one. */
static enum outlook equals_event(const struct literal *literal, const char *stem, size_t length)
{
	if (literal_matches(literal, stem, length) || matches_half(literal, stem, length, "_begin"))
		return OUTLOOK_SURE;
	return matches_half(literal, stem, length, "_end") ? OUTLOOK_MAYBE : OUTLOOK_NEVER;
}

/* Open spans */

static bool awaits_field(const struct node *node, struct subject *subject)
{
	struct value room;

	if (is_operand(node, OPERAND_FIELD))
		return !operand_value(node->operand, subject, &room);
	return node && (awaits_field(node->left, subject) || awaits_field(node->right, subject));
}

/* Once a span has outlasted what it is compared with, the answer stays the same. */
static enum outlook judge_duration(const struct node *test, struct open_span *open,
				   struct subject *subject)
{
	const struct node *other = compared_with(test, OPERAND_DURATION);
	const bool wants_more = test->operation >= OP_GREATER;
	const struct value *value;
	struct value room;
	double limit;

	if (!other || uses(other, OPERAND_DURATION))
		return OUTLOOK_MAYBE;
	value = expression_node_value(other, subject, &room);
	if (!value)
		return OUTLOOK_NEVER;
	if (value->type > VALUE_DOUBLE)
		return OUTLOOK_MAYBE;
	limit = value_as_real(value);
	if (!(limit < 0x1p62))
		return OUTLOOK_MAYBE;
	if (limit >= 0 && open->elapsed <= (uint64_t)limit) {
		open->limit = MIN(open->limit, (uint64_t)limit + 1);
		return OUTLOOK_MAYBE;
	}
	if (test->operation <= OP_UNEQUAL)
		return of_equality(test, OUTLOOK_NEVER);
	return certainly(wants_more == (other == test->right));
}

static enum outlook judge_open(const struct node *test, void *context)
{
	struct open_span *open = context;
	struct subject subject = { .span = open->span };
	const char *stem = open->span->kind->base->name;

	if (!open->is_final && awaits_field(test, &subject))
		return OUTLOOK_MAYBE;
	if (uses(test, OPERAND_DURATION))
		return judge_duration(test, open, &subject);
	if (!open->is_final && uses(test, OPERAND_EVENT)) {
		const struct literal *name = equated_with(test, OPERAND_EVENT);

		return name ? of_equality(test, equals_event(name, stem, strlen(stem))) :
			      OUTLOOK_MAYBE;
	}
	return certainly(expression_node_holds(test, &subject));
}

enum outlook outlook_of_span(const struct expression *expression, struct open_span *open)
{
	open->limit = OUTLOOK_NO_LIMIT;
	return weigh(expression->root, judge_open, open);
}

/* Names */

struct named {
	const char *name;
	size_t length; /* of the name of an event that is alone, or else of a span's */
	bool is_span;
	field_test *may_have;
	const void *context;
};

/* What is computed from a missing value is missing too, but a test's result never is. */
static bool is_missing(const struct node *node, const struct named *named)
{
	if (!node || node->operation >= OP_NOT)
		return false;
	if (is_operand(node, OPERAND_FIELD))
		return !named->may_have(node->operand->path->name, named->context);
	if (is_operand(node, OPERAND_SPAN) || is_operand(node, OPERAND_DURATION))
		return !named->is_span;
	return is_missing(node->left, named) || is_missing(node->right, named);
}

static size_t length_before_star(const struct literal *literal)
{
	return literal->num_stars ? *literal->stars : literal->value.length;
}

/* A span_name may put a space and any text after the stem. */
static enum outlook equals_span(const struct literal *literal, const char *stem, size_t length)
{
	const size_t fixed = length_before_star(literal);
	const char *text = literal->value.data;

	if (literal_matches(literal, stem, length))
		return OUTLOOK_SURE;
	if (memcmp(text, stem, MIN(fixed, length)))
		return OUTLOOK_NEVER;
	return (fixed > length ? text[length] == ' ' : literal->num_stars) ? OUTLOOK_MAYBE :
									     OUTLOOK_NEVER;
}

static enum outlook judge_named(const struct node *test, void *context)
{
	const struct literal *event = equated_with(test, OPERAND_EVENT);
	const struct literal *span = equated_with(test, OPERAND_SPAN);
	const struct named *named = context;

	if (test->operation < OP_EQUAL)
		return is_missing(test, named) ? OUTLOOK_NEVER : OUTLOOK_MAYBE;
	if (is_missing(test->left, named) || is_missing(test->right, named))
		return OUTLOOK_NEVER;
	if (span)
		return of_equality(test, equals_span(span, named->name, named->length));
	if (!event)
		return OUTLOOK_MAYBE;
	if (named->is_span)
		return of_equality(test, equals_event(event, named->name, named->length));
	return of_equality(test, certainly(literal_matches(event, named->name, named->length)));
}

size_t outlook_stem(const char *name)
{
	return text_stem(name, "_begin") ?: text_stem(name, "_end");
}

/* An end whose beginning was not seen is judged alone. */
bool outlook_may_hold(const struct expression *expression, const char *name, field_test *may_have,
		      const void *context)
{
	struct named alone = { name, strlen(name), false, may_have, context };
	struct named span = { name, outlook_stem(name), true, may_have, context };

	return (!text_stem(name, "_begin") && weigh(expression->root, judge_named, &alone)) ||
	       (span.length && weigh(expression->root, judge_named, &span));
}

/* Globs */

/* The narrowest comes first. */
enum need {
	NEED_NAMES,
	NEED_SPANS,
	NEED_ALL,
};

static bool starts(const char *text, const char *start, size_t length)
{
	return !strncmp(text, start, length);
}

/* How all names start that fit @literal, or that are in one span with such a name. */
static size_t common_length(const struct literal *literal)
{
	const char *text = literal->value.data;
	const size_t length = MIN(strspn(text, PLAIN), length_before_star(literal));
	const char *suffix = memrchr(text, '_', length);

	if (suffix && (starts("_begin", suffix, text + length - suffix) ||
		       starts("_end", suffix, text + length - suffix)))
		return suffix - text;
	return length;
}

static enum need need_of_test(const struct node *test, struct outbuf *globs)
{
	const struct literal *name = equated_with(test, OPERAND_EVENT) ?:
					     equated_with(test, OPERAND_SPAN);
	const size_t length = name && test->operation == OP_EQUAL ? common_length(name) : 0;

	if (length) {
		put_bytes(globs, name->value.data, length);
		put_bytes(globs, "*", sizeof("*"));
		return NEED_NAMES;
	}
	if (!compared_with(test, OPERAND_SPAN) && !compared_with(test, OPERAND_DURATION))
		return NEED_ALL;
	put_bytes(globs, "*_begin\0*_end", sizeof("*_begin\0*_end"));
	return NEED_SPANS;
}

static enum need need_of(const struct node *node, struct outbuf *globs)
{
	const size_t start = outbuf_size(globs);
	enum need left, right;
	size_t middle;

	if (node->operation != OP_AND && node->operation != OP_OR)
		return need_of_test(node, globs);
	left = need_of(node->left, globs);
	middle = outbuf_size(globs);
	right = need_of(node->right, globs);
	if (node->operation == OP_OR)
		return MAX(left, right);
	if (left <= right) {
		globs->next = globs->start + middle;
		return left;
	}
	memmove(globs->start + start, globs->start + middle, outbuf_size(globs) - middle);
	globs->next -= middle - start;
	return right;
}

bool outlook_globs(const struct expression *expression, struct outbuf *globs)
{
	const size_t start = outbuf_size(globs);

	outbuf_reserve(globs, 0);
	if (need_of(expression->root, globs) != NEED_ALL)
		return true;
	globs->next = globs->start + start;
	return false;
}
