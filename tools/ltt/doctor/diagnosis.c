// SPDX-License-Identifier: GPL-2.0
#include "doctor/diagnosis.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

static bool is_repeat(const struct diagnosis *diagnosis, const struct finding *finding)
{
	if (finding->kind >= FINDING_CAUSE)
		return false;
	for (size_t i = 0; i < diagnosis->count; i++) {
		if (!strcmp(diagnosis->findings[i].text, finding->text))
			return true;
	}
	return false;
}

void diagnosis_add(struct diagnosis *diagnosis, enum finding_kind kind, const char *format, ...)
{
	struct finding finding = { .kind = kind };
	va_list args;
	int length;

	va_start(args, format);
	length = vasprintf(&finding.text, format, args);
	va_end(args);
	if (length < 0)
		die_out_of_memory();
	if (is_repeat(diagnosis, &finding)) {
		free(finding.text);
		return;
	}
	APPEND(diagnosis->findings, diagnosis->count, finding);
	diagnosis->causes += kind == FINDING_CAUSE;
}

void diagnosis_free(struct diagnosis *diagnosis)
{
	for (size_t i = 0; i < diagnosis->count; i++)
		free(diagnosis->findings[i].text);
	free(diagnosis->findings);
	*diagnosis = (struct diagnosis){};
}
