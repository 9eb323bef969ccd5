# SPDX-License-Identifier: MIT
#
# ltt-lttng is a private prefix that looks like an installation of LTTng-UST.
# Its libraries are links to libltt-user. It also has links to the headers of
# libltt-user, since CMake passes the compiler one folder and nothing else.
#
# The .pc files name the library ltt-lttng. A build that takes their -l and drops
# their -L then fails, where -llttng-ust would link LTTng's own in silence.

LTTNG_SOURCE := libltt-user/lttng
LTTNG_HEADERS := $(wildcard $(addprefix $(LTTNG_SOURCE)/include/lttng/,*.h ltt/*.h))
LTTNG_PREFIX := $(O)/lib/ltt-lttng
LTTNG_PC := $(O)/lib/pkgconfig/ltt-lttng.pc
LTTNG_UST_VERSION = $(shell sed -n 's/.*LTTNG_UST_VERSION "\(.*\)"/\1/p' \
	$(LTTNG_SOURCE)/include/lttng/ust-version.h)

# $(call lttng_pc,name,version,libdir,rpath,file)
lttng_pc = sed -e 's|@NAME@|$1|; s|@VERSION@|$2|; s|@PREFIX@|$3/ltt-lttng|' \
	-e 's|@RPATH@|$(if $4, $4)|' $(LTTNG_SOURCE)/ltt-lttng.pc.in >'$5' && chmod 644 '$5'

# $(call lttng_prefix,libdir as staged,libdir,folder of ltt/,folder of linux/,rpath)
define lttng_prefix
install -d $(foreach d,include/linux lib/pkgconfig ../pkgconfig,'$1/ltt-lttng/$d')
ln -sfnr '$3/ltt' '$1/ltt-lttng/include/ltt'
ln -sfr $(foreach h,ltt.h ltt_format.h,'$4/linux/$h') '$1/ltt-lttng/include/linux'
cd '$1/ltt-lttng/lib' && ln -sf ../../$(LIBLTT_SONAME) . && \
for name in ltt-lttng lttng-ust lttng-ust-common; do \
	ln -sf $(LIBLTT_SONAME) lib$$name.so && ln -sf ../../libltt-user.a lib$$name.a || exit; \
done
$(call lttng_pc,lttng-ust,$(LTTNG_UST_VERSION),$2,$5,$1/ltt-lttng/lib/pkgconfig/lttng-ust.pc)
$(call lttng_pc,ltt-lttng,$(VERSION),$2,$5,$1/pkgconfig/ltt-lttng.pc)
sed 's|@RPATH@|$(if $5,ON,OFF)|' $(LTTNG_SOURCE)/ltt-lttng.cmake.in >'$1/ltt-lttng/ltt-lttng.cmake'
chmod 644 '$1/ltt-lttng/ltt-lttng.cmake'
endef

$(LTTNG_PC): $(addprefix $(LTTNG_SOURCE)/,ltt-lttng.pc.in ltt-lttng.cmake.in build.mk \
		include/lttng/ust-version.h) | $(LIBLTT_SHARED) $(LIBLTT_STATIC)
	$(call lttng_prefix,$(O)/lib,$(abspath $(O))/lib,libltt-user/include,uapi,$(LIBLTT_RPATH))
	ln -sfnr $(LTTNG_SOURCE)/include/lttng $(LTTNG_PREFIX)/include/lttng

.PHONY: install-ltt-lttng
install-ltt-lttng: lib = $(DESTDIR)$(LIBDIR)
install-ltt-lttng: inc = $(DESTDIR)$(INCLUDEDIR)
install-ltt-lttng: install-libltt-user
	install -D -m 644 -t '$(lib)/ltt-lttng/include/lttng' $(LTTNG_SOURCE)/include/lttng/*.h
	install -D -m 644 -t '$(lib)/ltt-lttng/include/lttng/ltt' \
		$(LTTNG_SOURCE)/include/lttng/ltt/*.h
	$(call lttng_prefix,$(lib),$(LIBDIR),$(inc),$(inc),$(LIBLTT_INSTALLED_RPATH))

PRODUCTS += $(LTTNG_PC)
INSTALL_TARGETS += install-ltt-lttng
