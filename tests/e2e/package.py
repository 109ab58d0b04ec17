"""The Python package of the checkout, on the library beside the programs under test."""
import os
import sys

import pytest

from harness import BIN, ROOT

# Python cannot load a library that was built with the sanitizers; tests/unit/lib covers it there.
if b"__asan_" in (BIN / "highwave-bot").read_bytes():
    pytest.skip("the build has the sanitizers", allow_module_level=True)

FOLDERS = [str(ROOT / "client/python"), str(ROOT / "docs/examples")]
os.environ["HIGHWAVE_LIBRARY"] = str(BIN.parent / "lib/libhighwave.so.0")
sys.path += FOLDERS

import highwave  # noqa: E402, F401
import tracker  # noqa: E402, F401


def environment(**more):
    return os.environ | {"PYTHONPATH": os.pathsep.join(FOLDERS), "PYTHONDONTWRITEBYTECODE": "1",
                         **more}
