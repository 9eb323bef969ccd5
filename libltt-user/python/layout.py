# SPDX-License-Identifier: MIT
"""Tells build.mk about the Python that runs this.

With no argument: its headers' folder, its extensions' suffix and its CPU, or nothing if it is
too old. With a prefix: the folder for packages under that.
"""

import site
import sys
import sysconfig


def package_folder(prefix: str) -> str:
    lib = prefix.rstrip("/") + "/lib"
    # Distributions differ, and only the folders that Python searches tell how.
    for folder in site.getsitepackages():
        if folder.startswith(lib):
            return folder
    return "%s/python%d.%d/site-packages" % (lib, *sys.version_info[:2])


if len(sys.argv) > 1:
    print(package_folder(sys.argv[1]))
elif sys.version_info >= (3, 9):
    include, suffix, host = sysconfig.get_config_vars("INCLUDEPY", "EXT_SUFFIX", "HOST_GNU_TYPE")
    print(include, suffix, host.split("-")[0])
