# SPDX-License-Identifier: MIT
#
# The Python package, into $(O)/python. WITH_PYTHON=0 leaves it out, and 1 insists on it.

# The system's, so that `make` and `sudo make install` agree whatever is on the user's path
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
PYTHONDIR ?= $(shell $(PYTHON) -I libltt-user/python/layout.py '$(PREFIX)')

PYTHON_LAYOUT := $(shell $(PYTHON) -I -S libltt-user/python/layout.py 2>/dev/null)
PYTHON_CPPFLAGS := -I$(word 1,$(PYTHON_LAYOUT))

# The headers themselves refuse a compiler for another word size.
ifndef WITH_PYTHON
WITH_PYTHON := $(if $(CROSS_COMPILE),0,$(shell \
	$(CC) -dumpmachine 2>/dev/null | grep -q '^$(word 3,$(PYTHON_LAYOUT))-' && \
	$(CC) $(PYTHON_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) -E -include Python.h -x c /dev/null \
		>/dev/null 2>&1 && echo 1))
endif

ifeq ($(WITH_PYTHON),1)

PYTHON_SUFFIX := $(word 2,$(PYTHON_LAYOUT))
PYTHON_EXTENSION := $(O)/python/ltt/_ltt$(PYTHON_SUFFIX)
PYTHON_FILES := $(patsubst libltt-user/%,$(O)/%, \
	$(wildcard $(addprefix libltt-user/python/ltt/,*.py *.pyi py.typed)))
# Each version of Python has objects of its own.
PYTHON_OBJECT_DIR := $(O)/libltt-user/python/objects$(basename $(PYTHON_SUFFIX))
PYTHON_OBJECTS := $(patsubst libltt-user/python/src/%.c,$(PYTHON_OBJECT_DIR)/%.o, \
	$(wildcard libltt-user/python/src/*.c))

# NDEBUG, as for any extension: Python's headers are full of assertions.
$(PYTHON_OBJECTS): $(PYTHON_OBJECT_DIR)/%.o: libltt-user/python/src/%.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(WARNINGS) $(LIBLTT_CPPFLAGS) $(PYTHON_CPPFLAGS) -DNDEBUG $(CPPFLAGS) \
		$(CFLAGS) -fPIC -fno-plt -fvisibility=hidden -MMD -MP -c -o $@ $<

# With the static library, the package works wherever it is copied to.
$(PYTHON_EXTENSION): $(PYTHON_OBJECTS) $(LIBLTT_STATIC) libltt-user/python/exports.map
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(filter-out -static -static-pie -pie,$(LDFLAGS)) -shared -pthread \
		-Wl,--version-script,libltt-user/python/exports.map -o $@ $(filter %.o %.a,$^)

$(PYTHON_FILES): $(O)/%: libltt-user/%
	@mkdir -p $(@D)
	cp $< $@

.PHONY: python install-python
python: $(PYTHON_EXTENSION) $(PYTHON_FILES)

install-python: $(PYTHON_EXTENSION) $(PYTHON_FILES)
	install -D -m 644 -t '$(DESTDIR)$(PYTHONDIR)/ltt' $^

PRODUCTS += $(PYTHON_EXTENSION) $(PYTHON_FILES)
INSTALL_TARGETS += install-python

-include $(PYTHON_OBJECTS:.o=.d)

endif
