// SPDX-License-Identifier: GPL-2.0
/* From the text of an expression to its tree, by precedence climbing. */
#include <ctype.h>
#include <strings.h>

#include "event/expression.h"

_Static_assert(EXPRESSION_NESTING_MAX == 32 && EXPRESSION_LENGTH_MAX == 4096,
	       "as the words below say");

struct parser {
	struct expression *expression;
	const char *next;
	unsigned int nesting;
	struct mistake *mistake;
};

struct binary {
	const char *sign;
	enum operation operation;
	unsigned int precedence;
};

/* As in LTTng, and unlike in C, bit operations bind more tightly than comparisons. */
static const struct binary binaries[] = {
	{ "||", OP_OR, 1 },	    { "&&", OP_AND, 2 },
	{ "==", OP_EQUAL, 3 },	    { "!=", OP_UNEQUAL, 3 },
	{ "<=", OP_AT_MOST, 4 },    { ">=", OP_AT_LEAST, 4 },
	{ "<<", OP_SHIFT_LEFT, 8 }, { ">>", OP_SHIFT_RIGHT, 8 },
	{ "<", OP_LESS, 4 },	    { ">", OP_GREATER, 4 },
	{ "|", OP_BIT_OR, 5 },	    { "^", OP_BIT_XOR, 6 },
	{ "&", OP_BIT_AND, 7 },	    {},
};

static struct node *fail(struct parser *parser, const char *at, const char *what)
{
	return mistake_set(parser->mistake, at, what);
}

static char peek(struct parser *parser)
{
	parser->next += strspn(parser->next, " \t\r\n");
	return *parser->next;
}

static struct node *new_node(struct expression *expression, enum operation operation,
			     const struct node *left, const struct node *right, const char *at)
{
	struct node *node = xmalloc(sizeof(*node));

	*node = (struct node){ .operation = operation, .left = left, .right = right, .at = at };
	APPEND(expression->nodes, expression->num_nodes, node);
	return node;
}

static bool starts_with_word(const char *text, const char *word)
{
	const size_t length = strlen(word);

	return !strncasecmp(text, word, length) && !isalnum((unsigned char)text[length]) &&
	       text[length] != '_';
}

static bool is_string(const struct node *node)
{
	return node && node->operation == OP_LITERAL && node->literal.value.type == VALUE_TEXT;
}

static bool is_bare_duration(const struct node *duration, const struct node *number)
{
	return duration->operation == OP_OPERAND && duration->operand->type == OPERAND_DURATION &&
	       number->operation == OP_LITERAL && !number->literal.is_time &&
	       (is_string(number) || number->literal.value.u);
}

/* Refuses what is well formed, but cannot be what was meant. */
static struct node *check(struct parser *parser, struct node *node)
{
	const struct node *const sides[] = { node->left, node->right };

	for (size_t i = 0; i < ARRAY_SIZE(sides) && sides[i]; i++) {
		const struct node *side = sides[i], *other = sides[!i];

		if (is_string(side) && node->operation < OP_EQUAL)
			return fail(parser, side->at,
				    "text must be compared with something, as in path == \"/x\"");
		if (node->operation < OP_EQUAL)
			continue;
		if (side->operand && other->operand)
			side->operand->may_be_text = true;
		if (side->literal.num_stars && node->operation > OP_UNEQUAL)
			return fail(parser, side->at, "text with a * takes only == and !=");
		if (is_bare_duration(other, side))
			return fail(parser, side->at,
				    "$duration takes a time with a unit, such as 50ms");
		if (node->operation > OP_UNEQUAL && side->operation > OP_UNEQUAL)
			return fail(parser, side->at, "write a range as 1 < x && x < 5");
	}
	return node;
}

static struct node *parse_operand(struct parser *parser)
{
	struct expression *expression = parser->expression;
	struct node *node = new_node(expression, OP_OPERAND, NULL, NULL, parser->next);

	node->operand = xmalloc(sizeof(*node->operand));
	APPEND(expression->operands, expression->num_operands, node->operand);
	parser->next = operand_parse(node->operand, parser->next, parser->mistake);
	return parser->next ? node : NULL;
}

static struct node *parse_literal(struct parser *parser)
{
	const char *text = parser->next;
	struct node *node = new_node(parser->expression, OP_LITERAL, NULL, NULL, text);

	if (*text == '"' || *text == '\'') {
		parser->next = literal_parse_string(&node->literal, text, parser->mistake);
	} else if (isalpha((unsigned char)*text)) {
		node->literal.value =
			(struct value){ .type = VALUE_BOOL, .u = tolower(*text) == 't' };
		parser->next += strlen(node->literal.value.u ? "true" : "false");
	} else {
		parser->next = literal_parse_number(&node->literal, text, parser->mistake);
	}
	return parser->next ? node : NULL;
}

/* After a value, the text goes on with neither an operator nor an end. */
static struct node *blame_rest(struct parser *parser)
{
	const char *at = parser->next;

	if (*at == '=' || *at == '~')
		return fail(parser, at, "use == to compare; in text, * matches anything");
	if (*at == ')')
		return fail(parser, at, "this ) has no (");
	if (starts_with_word(at, "and") || starts_with_word(at, "or") || *at == ',')
		return fail(parser, at, "use && for and, and || for or");
	if (*at == ':')
		return fail(parser, at, "a name is text, as in $event == \"http:request\"");
	if (strchr("+-*/%", *at))
		return fail(parser, at, "there is no arithmetic, and text goes in double quotes");
	return fail(parser, at, "an operator such as == or && is missing");
}

static struct node *blame_no_value(struct parser *parser)
{
	const char *at = parser->next;

	if (!*at)
		return fail(parser, at, "a value is missing at the end");
	if (!strncmp(at, "\u201c", 3) || !strncmp(at, "\u2018", 3))
		return fail(parser, at, "this is a curly quote; use a plain one");
	if (strchr("<>=!&|)", *at))
		return fail(
			parser, at,
			"a value is missing. If it had a $, the shell took it: put the expression in single quotes");
	return fail(parser, at, "this starts no field and no number; text goes in double quotes");
}

static struct node *parse_binary(struct parser *parser, unsigned int precedence);
static struct node *parse_unary(struct parser *parser);

static struct node *parse_group(struct parser *parser)
{
	const char *opening = parser->next++;
	struct node *node = parse_binary(parser, 0);

	if (!node)
		return NULL;
	if (peek(parser) != ')')
		return *parser->next ? blame_rest(parser) :
				       fail(parser, opening, "this ( is never closed");
	parser->next++;
	return node;
}

static struct node *parse_prefixed(struct parser *parser)
{
	static const enum operation operations[] = { OP_NOT, OP_COMPLEMENT, OP_MINUS, OP_PLUS };
	static const char signs[] = "!~-+";
	const char *at = parser->next++;
	const struct node *inner = parse_unary(parser);

	if (!inner)
		return NULL;
	return check(parser, new_node(parser->expression, operations[strchr(signs, *at) - signs],
				      inner, NULL, at));
}

static struct node *parse_unary(struct parser *parser)
{
	const char c = peek(parser), *text = parser->next;
	struct node *node;

	if (c && strchr("(!~-+", c) && strncmp(text, "!=", 2)) {
		if (++parser->nesting > EXPRESSION_NESTING_MAX)
			return fail(parser, text, "parentheses and signs nest at most 32 deep");
		node = c == '(' ? parse_group(parser) : parse_prefixed(parser);
		parser->nesting--;
		return node;
	}
	if ((c && strchr("\"'.0123456789", c)) || starts_with_word(text, "true") ||
	    starts_with_word(text, "false"))
		return parse_literal(parser);
	if (starts_with_word(text, "not") && text[3] == ' ' &&
	    (text[4] == '(' || operand_starts_with(text[4])))
		return fail(parser, text, "use ! for not");
	return operand_starts_with(c) ? parse_operand(parser) : blame_no_value(parser);
}

/* Takes the operators that bind more tightly than @precedence. */
static struct node *parse_binary(struct parser *parser, unsigned int precedence)
{
	struct node *left = parse_unary(parser);

	while (left && peek(parser)) {
		const struct binary *binary = binaries;
		const struct node *right;

		while (binary->sign && strncmp(parser->next, binary->sign, strlen(binary->sign)))
			binary++;
		if (binary->precedence <= precedence)
			break;
		parser->next += strlen(binary->sign);
		if (*parser->next == '=' || !strncmp(parser->next - 1, "<>", 2))
			return fail(parser, parser->next,
				    "the comparisons are ==, !=, <, <=, > and >=");
		right = parse_binary(parser, binary->precedence);
		if (!right)
			return NULL;
		left = check(parser, new_node(parser->expression, binary->operation, left, right,
					      left->at));
	}
	return left;
}

bool expression_parse(struct expression *expression, const char *text, struct mistake *mistake)
{
	struct parser parser = { .expression = expression, .next = text, .mistake = mistake };
	const size_t room = EXPRESSION_LENGTH_MAX - expression->length;
	const struct node *root;

	if (strnlen(text, room + 1) > room)
		return fail(&parser, text + room, "an expression has at most 4096 bytes");
	if (!peek(&parser))
		return fail(&parser, text, "the expression is empty");
	expression->length += strlen(text);
	root = parse_binary(&parser, 0);
	if (!root)
		return false;
	if (peek(&parser))
		return blame_rest(&parser);
	if (is_string(root))
		return fail(&parser, root->at, "this is only text; leave out the quotes around it");
	expression->root = expression->root ?
				   new_node(expression, OP_AND, expression->root, root, NULL) :
				   root;
	return true;
}

void expression_free(struct expression *expression)
{
	for (size_t i = 0; i < expression->num_operands; i++) {
		operand_free(expression->operands[i]);
		free(expression->operands[i]);
	}
	for (size_t i = 0; i < expression->num_nodes; i++) {
		literal_free(&expression->nodes[i]->literal);
		free(expression->nodes[i]);
	}
	free(expression->operands);
	free(expression->nodes);
}
