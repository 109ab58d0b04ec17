"""Installing with pip. This interpreter has the wheel that was built from the sdist."""
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
[WHEEL], [SDIST] = (Path(os.environ["HIGHWAVE_DIST"]).glob(kind) for kind in ("*.whl", "*.tar.gz"))
PLAY = """
import highwave
match = highwave.Match("blindsearch", seed=7)
print(match.play("medium", "random"), highwave._library.find())
"""


def python(*arguments, folder, **more):
    env = {name: value for name, value in os.environ.items()
           if name not in ("PYTHONPATH", "HIGHWAVE_LIBRARY", "MAKEFLAGS")}
    return subprocess.run([sys.executable, *map(str, arguments)], cwd=folder, env=env | more,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_the_wheel_is_for_this_platform_and_any_python(tmp_path):
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_")
    assert WHEEL.name.endswith(f"-{tag}.whl")
    with zipfile.ZipFile(WHEEL) as wheel:
        [about] = (name for name in wheel.namelist() if name.endswith("/WHEEL"))
        assert f"Root-Is-Purelib: false\nTag: {tag}\n" in wheel.read(about).decode()
        assert "highwave/py.typed" in wheel.namelist()
        assert "Requires-Dist: pettingzoo>=1.24; extra == 'pettingzoo'" in wheel.read(
            about.replace("WHEEL", "METADATA")).decode()
    packages = sysconfig.get_path("platlib")
    assert python("-c", PLAY, folder=tmp_path).stdout == f"0 {packages}/highwave/libhighwave.so.0\n"


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git checkout")
def test_a_git_url_installs(tmp_path):
    clone, target = tmp_path / "clone", tmp_path / "packages"
    subprocess.run(["git", "clone", "-q", ROOT, clone], check=True)
    result = python("-m", "pip", "install", "--no-cache-dir", "--target", target,
                    f"git+{clone.as_uri()}", folder=tmp_path, CFLAGS="-O0",
                    PIP_CONSTRAINT=str(ROOT / "tests/pypi/requirements.txt"))
    assert result.returncode == 0, result.stdout
    shutil.rmtree(clone)
    played = python("-S", "-c", PLAY, folder=tmp_path, PYTHONPATH=str(target))
    assert played.stdout == f"0 {target}/highwave/libhighwave.so.0\n"


@pytest.mark.parametrize("lacking, advice", [({"CC": "no-such-cc"}, "apt install gcc"),
                                             ({}, "apt install libjansson-dev")])
def test_what_is_missing_for_the_build_is_named(tmp_path, lacking, advice):
    (tmp_path / "jansson.h").write_text("#error as good as missing\n")
    result = python("-m", "pip", "wheel", "--no-build-isolation", "--no-cache-dir", SDIST,
                    folder=tmp_path, CPPFLAGS=f"-I{tmp_path}", **lacking)
    assert result.returncode != 0 and advice in result.stdout and "Traceback" not in result.stdout
