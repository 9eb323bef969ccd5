# SPDX-License-Identifier: GPL-2.0

UNITDIR ?= $(PREFIX)/lib/systemd/system

.PHONY: install-systemd
install-systemd: unit = $(DESTDIR)$(UNITDIR)/ltt-flight-recorder.service
install-systemd:
	install -d '$(DESTDIR)$(UNITDIR)'
	sed 's|@BINDIR@|$(BINDIR)|' tools/systemd/ltt-flight-recorder.service.in >'$(unit)'
	chmod 644 '$(unit)'

INSTALL_TARGETS += install-systemd
