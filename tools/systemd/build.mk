# SPDX-License-Identifier: GPL-2.0

UNITDIR ?= $(PREFIX)/lib/systemd/system

.PHONY: install-systemd
install-systemd:
	install -d '$(DESTDIR)$(UNITDIR)'
	set -e; for unit in ltt-flight-recorder.service ltt-watch.service; do \
		sed 's|@BINDIR@|$(BINDIR)|' tools/systemd/$$unit.in >'$(DESTDIR)$(UNITDIR)'/$$unit; \
		chmod 644 '$(DESTDIR)$(UNITDIR)'/$$unit; \
	done

INSTALL_TARGETS += install-systemd
