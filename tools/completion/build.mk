# SPDX-License-Identifier: GPL-2.0

COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions

.PHONY: install-completion
install-completion:
	install -D -m 644 tools/completion/ltt.bash '$(DESTDIR)$(COMPLETIONDIR)/ltt'

INSTALL_TARGETS += install-completion
