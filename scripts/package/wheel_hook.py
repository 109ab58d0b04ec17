"""Builds libhighwave with the Makefile, and puts it in the wheel."""
from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any, NoReturn

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def lack(what: str, debian: str, fedora: str) -> NoReturn:
    sys.exit(f"\nBuilding highwave needs {what}. Install it, and try again:\n"
             f"  Debian, Ubuntu:  sudo apt install {debian}\n"
             f"  Fedora:          sudo dnf install {fedora}\n")


def compiles(source: str, flags: str = "") -> bool:
    settings = " ".join(os.environ.get(name, "") for name in ("CPPFLAGS", "CFLAGS", "LDFLAGS"))
    command = f"{os.environ.get('CC', 'cc')} {settings} -x c - -o probe {flags}"
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(command, shell=True, input=source.encode(), cwd=folder,
                              capture_output=True).returncode == 0


def check_tools() -> None:
    if not compiles("#include <stdio.h>\nint main(void) { return 0; }"):
        lack("a C compiler", "gcc libc6-dev make libjansson-dev", "gcc make jansson-devel")
    if not shutil.which("make"):
        lack("make", "make", "make")
    pkg_config = shlex.quote(os.environ.get("PKG_CONFIG", "pkg-config"))
    if not compiles("#include <jansson.h>\n#if JANSSON_VERSION_HEX < 0x020c00\n#error\n#endif\n"
                    "int main(void) { return !json_null(); }",
                    f"$({pkg_config} --cflags --libs jansson || echo -ljansson)"):
        lack("the C library jansson, 2.12 or later", "libjansson-dev", "jansson-devel")


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        check_tools()
        # An editable install finds the library in the checkout. A wheel takes no stale objects.
        self.scratch = tempfile.TemporaryDirectory()
        folder = "build" if version == "editable" else self.scratch.name
        made = subprocess.run(["make", "-s", f"-j{os.cpu_count() or 1}", "library",
                               f"BUILD={folder}"], cwd=self.root)
        if made.returncode != 0:
            sys.exit("libhighwave did not build; the compiler's messages are above")
        if version != "editable":
            [library] = Path(folder).glob("lib/libhighwave.*")
            build_data["force_include"][str(library)] = f"highwave/{library.name}"
        # ctypes ties it to the system, but to no version of Python.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
