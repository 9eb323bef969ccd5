# SPDX-License-Identifier: MIT
"""For pip, in a checkout of ltt. The library is compiled in, so nothing need be installed first."""

from pathlib import Path

from setuptools import Extension, setup

HERE = Path(__file__).resolve().parent
LIBRARY = HERE.parent
TOP = LIBRARY.parent


def files(pattern: str, *folders: Path) -> list[str]:
    return sorted(str(path) for folder in folders for path in folder.rglob(pattern))


def version() -> str:
    return (TOP / "Makefile").read_text().split("\nVERSION := ")[1].split()[0]


setup(
    name="ltt",
    version=version(),
    description="Events, spans and counters for the ltt tracer",
    license="MIT",
    python_requires=">=3.9",
    packages=["ltt"],
    package_data={"ltt": ["py.typed", "*.pyi"]},
    ext_modules=[
        Extension(
            "ltt._ltt",
            sources=files("*.c", HERE / "src", LIBRARY / "src"),
            depends=files("*.h", HERE / "src", LIBRARY / "src", LIBRARY / "include", TOP / "uapi"),
            include_dirs=[str(LIBRARY / "include"), str(TOP / "uapi")],
            define_macros=[("_GNU_SOURCE", "1"), ("_FILE_OFFSET_BITS", "64")],
            extra_compile_args=["-std=gnu11", "-fvisibility=hidden"],
            extra_link_args=["-pthread", f"-Wl,--version-script={HERE / 'exports.map'}"],
        )
    ],
)
