# SPDX-License-Identifier: GPL-2.0
#
# The pages are written in man(7), so installing them needs no tool. A page is
# also installed under each other name in its NAME section.

MAN_PAGES := $(wildcard Documentation/man/*.[1-8])

.PHONY: install-man
install-man:
	@set -e; for page in $(MAN_PAGES); do \
		file=$${page##*/} section=$${page##*.}; \
		folder='$(DESTDIR)$(MANDIR)'/man$$section; \
		echo "install $$folder/$$file"; \
		install -D -m 644 $$page "$$folder/$$file"; \
		for name in $$(sed -n '/^\.SH NAME/{n;s/ \\- .*//;s/,//g;p;}' $$page); do \
			[ $$name.$$section = $$file ] || ln -sf $$file "$$folder/$$name.$$section"; \
		done; \
	done

INSTALL_TARGETS += install-man
