// SPDX-License-Identifier: GPL-2.0
#include "commands/findings.h"

#include <sys/param.h>
#include <unistd.h>

#include "base/message.h"

#define LABEL_WIDTH 13
#define INDENT "    "
/* A wide scope can have many programs, and 'ltt doctor' shows them all. */
#define REMARKS_MAX 8

static const char *const labels[] = {
	[FINDING_GOOD] = "ok",	   [FINDING_NOTE] = "note", [FINDING_UNKNOWN] = "not checked",
	[FINDING_CAUSE] = "CAUSE", [FINDING_CURE] = "cure", [FINDING_VERBATIM] = "",
};

static void put_finding(struct outbuf *out, const struct finding *finding, int width)
{
	put_format(out, "%-*s%s", width, labels[finding->kind],
		   finding->kind == FINDING_VERBATIM ? INDENT : "");
	put_terminal(out, finding->text, strlen(finding->text));
	put_char(out, '\n');
}

/* The causes come last, in the order in which they were found, each before its cure. */
void findings_put(struct outbuf *out, const struct diagnosis *diagnosis)
{
	for (enum finding_kind kind = FINDING_GOOD; kind <= FINDING_CAUSE; kind++) {
		for (size_t i = 0; i < diagnosis->count; i++) {
			const struct finding *finding = &diagnosis->findings[i];

			if (MIN(finding->kind, FINDING_CAUSE) == kind)
				put_finding(out, finding, LABEL_WIDTH);
		}
	}
}

/* Such a line has no prefix, so that it can be copied. */
static void tell_verbatim(const struct finding *finding)
{
	struct outbuf out = { .fd = STDERR_FILENO };

	put_finding(&out, finding, 0);
	outbuf_flush(&out);
	outbuf_free(&out);
}

void findings_tell(const struct diagnosis *diagnosis)
{
	size_t remarks = 0;

	for (size_t i = 0; i < diagnosis->count; i++) {
		const struct finding *finding = &diagnosis->findings[i];

		if (finding->kind == FINDING_VERBATIM)
			tell_verbatim(finding);
		else if (finding->kind >= FINDING_CAUSE)
			message_text(finding->text);
		else if (finding->kind != FINDING_GOOD && remarks++ < REMARKS_MAX)
			message("%s%s", finding->kind == FINDING_UNKNOWN ? "not checked: " : "",
				finding->text);
	}
	if (remarks > REMARKS_MAX)
		message("'ltt doctor' shows the rest.");
}
