# SPDX-License-Identifier: GPL-2.0
#
# The targets that install what they lack. Each then builds in a second make,
# which sees the libraries that have just arrived.

.PHONY: demo run test test-all test-packages lint format docs

BUILD_PACKAGES := gcc libc6-dev pkg-config libelf-dev libbabeltrace2-dev libseccomp-dev
TEST_PACKAGES = $(shell sed '/^\#/d' selftests/*/packages)
GUEST_PACKAGES = $(shell sed '/^\#/d' selftests/qemu/packages)
LINT_PACKAGES = clang-format cppcheck eslint flake8 git mypy node-typescript perl python3-typeshed \
	rust-clippy rustfmt shellcheck sparse $(shell cat selftests/rust/packages)
DOCS_PACKAGES := python3-sphinx
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
export LTT_BUILD = $(abspath $(O))

# The guest's shell expands CMD, not make.
unexport CMD
run: export LTT_COMMAND := $(value CMD)
run:
	@tools/need-packages.sh $(BUILD_PACKAGES) $(GUEST_PACKAGES)
	@$(MAKE) -s $(JOBS) all >&2
	@selftests/qemu/programs.sh $(or $(KERNEL),debian-6.1)
	@cd "$(or $(PWD),.)" && $(CURDIR)/selftests/qemu/boot.sh "$$LTT_COMMAND"

demo:
	@tools/need-packages.sh $(BUILD_PACKAGES) $(GUEST_PACKAGES)
	@echo "ltt: building ltt and its example, and fetching Debian's kernel (about a minute)"
	@selftests/qemu/kernel.sh debian-6.1 >/dev/null & \
		$(MAKE) -s $(JOBS) all; status=$$?; wait $$! && exit $$status
	@selftests/qemu/demo.sh $(O)/demo-trace

test test-all:
	@tools/need-packages.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@echo "ltt: building the programs and their tests"
	@$(MAKE) -s $(JOBS) test-programs
	@selftests/run.sh $@

# All that test, lint and docs need, in one run of apt
test-packages:
	@tools/need-packages.sh $(BUILD_PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES) $(DOCS_PACKAGES)

lint:
	@tools/need-packages.sh $(BUILD_PACKAGES) $(LINT_PACKAGES)
	@selftests/lint/lint.sh check $(FILES)

format:
	@tools/need-packages.sh clang-format rustfmt
	@selftests/lint/lint.sh format $(FILES)

docs:
	@tools/need-packages.sh $(DOCS_PACKAGES)
	@sphinx-build -q -E -W --keep-going -D version=$(VERSION) -D release=$(VERSION) \
		-d $(O)/doctrees Documentation $(O)/html
	@echo "The manual is $(O)/html/index.html."
