// SPDX-License-Identifier: GPL-2.0
#include "sink/report/html.h"

/* The path is from the top of the tree, where make runs the compiler. */
#define WEB_FILE(name) ".incbin \"tools/ltt/sink/report/web/" name "\"\n"

/* The scripts share one scope, and main.js must be the last. */
/* clang-format off */
__asm__(".pushsection .rodata\n"
	".globl report_head, report_style, report_script\n"
	"report_head:\n"
	WEB_FILE("head.html")
	".byte 0\n"
	"report_style:\n"
	WEB_FILE("style.css")
	".byte 0\n"
	"report_script:\n"
	WEB_FILE("data.js")
	WEB_FILE("text.js")
	WEB_FILE("dom.js")
	WEB_FILE("chart.js")
	WEB_FILE("latency.js")
	WEB_FILE("states.js")
	WEB_FILE("waterfall.js")
	WEB_FILE("spans.js")
	WEB_FILE("flows.js")
	WEB_FILE("findings.js")
	WEB_FILE("trace.js")
	WEB_FILE("main.js")
	".byte 0\n"
	".popsection");
/* clang-format on */

void html_put_before_data(struct outbuf *out)
{
	put_format(out, "%s<style>\n%s</style>\n", report_head, report_style);
	put_string(out, "</head>\n<body>\n"
			"<noscript>This report needs JavaScript. It uses no network.</noscript>\n"
			"<script type=\"application/json\" id=\"data\">\n");
}

void html_put_after_data(struct outbuf *out)
{
	put_format(out, "\n</script>\n<script>\n%s</script>\n</body>\n</html>\n", report_script);
}
