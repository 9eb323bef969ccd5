# SPDX-License-Identifier: MIT

.PHONY: install-cmake
install-cmake: folder = $(DESTDIR)$(LIBDIR)/cmake/ltt-user
install-cmake:
	install -d '$(folder)'
	include=$$(realpath -m --relative-to='$(DESTDIR)$(LIBDIR)' '$(DESTDIR)$(INCLUDEDIR)') && \
	for file in ltt-user-config.cmake ltt-user-config-version.cmake; do \
		sed "s|@INCLUDEDIR@|$$include|; s|@SONAME@|$(LIBLTT_SONAME)|; s|@VERSION@|$(VERSION)|" \
			libltt-user/cmake/$$file.in >'$(folder)'/$$file && \
		chmod 644 '$(folder)'/$$file || exit; \
	done

INSTALL_TARGETS += install-cmake
