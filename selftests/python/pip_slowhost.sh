#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# pip installs the package from a clone, and it works with the clone gone.

# shellcheck source=selftests/install/lib.sh
. "$LTT_SRC/selftests/install/lib.sh"

check 'the source clones' clone_source checkout
/usr/bin/python3 -m venv --system-site-packages --without-pip venv
check 'pip installs the package, offline' \
	venv/bin/python -m pip install --no-index --no-build-isolation ./checkout/libltt-user/python
check_empty 'git sees no litter' git -C checkout status --porcelain
rm -rf checkout
check_eq "it has ltt's version" "$("$LTT_BUILD/bin/ltt" --version | cut -d ' ' -f 2)" \
	"$(venv/bin/python -c 'from importlib.metadata import version; print(version("ltt"))')"
check_eq 'it exports nothing of the library' PyInit__ltt \
	"$(nm -D --defined-only --just-symbols venv/lib/*/site-packages/ltt/_ltt.*.so)"

check 'the stubs agree with the extension' venv/bin/python -m mypy.stubtest ltt._ltt
cat >typed.py <<'EOT'
import ltt

@ltt.span("a:b", "info", name=None)
def double(number: int) -> int:
    return 2 * number

double("text")
ltt.mark("a:b", "error")
EOT
check_eq "mypy finds a program's mistakes through them" '7 8' \
	"$(venv/bin/python -m mypy --strict typed.py | sed -n 's/^typed.py:\([0-9]*\): error.*/\1/p' | xargs)"

KERNEL=debian-6.1 CPUS=1 "$LTT_SRC/selftests/qemu/boot.sh" \
	"ltt record -o trace -- venv/bin/python -c 'import ltt; ltt.mark(\"pip:works\", n=1)'" >&2
check_match 'it records' 'pip:works +n=1' "$("$LTT_BUILD/bin/ltt" print trace)"
tap_done
