"""The user's files, which are shared with the C programs (docs/formats.md)."""
from __future__ import annotations

import contextlib
import fcntl
import json
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .._seat import Json
from .problems import Failed

SIZE_MAX = 4 << 20


def data_path(name: str) -> Path:
    base = os.environ.get("XDG_DATA_HOME", "")
    return Path(base if base.startswith("/") else Path.home() / ".local/share", "highwave", name)


def read_text(path: Path) -> str:
    """With a byte-order mark or in UTF-16 too, as some editors save it."""
    with path.open("rb") as file:
        raw = file.read(SIZE_MAX + 1)
    if len(raw) > SIZE_MAX:
        raise ValueError("the file is larger than 4 MiB")
    return raw.decode(json.detect_encoding(raw))


def read_first_line(path: Path) -> str:
    try:
        line = re.split("[\r\n]", read_text(path))[0].rstrip("\t")
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if not line:
        raise ValueError(f"{path}: the first line is empty")
    return line


def replace(path: Path, text: str) -> None:
    """Atomically, and for its owner's eyes only."""
    path = path.resolve()
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".highwave-")
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    except OSError:
        os.unlink(draft)
        raise


@contextlib.contextmanager
def lock_folder() -> Iterator[None]:
    """Programs take turns to change a file. Not every file system can lock or sync a folder."""
    path = data_path("")
    try:
        with contextlib.ExitStack() as undo:
            path.mkdir(0o700, parents=True, exist_ok=True)
            folder = os.open(path, os.O_RDONLY)
            undo.callback(os.close, folder)
            with contextlib.suppress(OSError):
                fcntl.flock(folder, fcntl.LOCK_EX)
            yield
            with contextlib.suppress(OSError):
                os.fsync(folder)
    except OSError as error:
        raise Failed(f"cannot write in {path}: {error.strerror}") from None


def read_pins() -> Json:
    """The whole file, whose list is under "pins"."""
    path = data_path("pins.json")
    try:
        content = json.loads(read_text(path))
        if not isinstance(content, dict) or not isinstance(content.setdefault("pins", []), list):
            raise ValueError('expected an object with a list "pins"')
        if content.setdefault("version", 1) != 1:
            raise ValueError("a newer highwave wrote it")
        for number, pin in enumerate(content["pins"], 1):
            if not (isinstance(pin, dict) and isinstance(pin.get("server_id"), str) and
                    re.fullmatch("[0-9a-f]{64}", str(pin.get("fingerprint")))):
                raise ValueError(f'pins, entry {number}: needs a "server_id" and a "fingerprint"')
    except (FileNotFoundError, NotADirectoryError):
        return {"version": 1, "pins": []}
    except (OSError, ValueError, RecursionError) as error:
        raise Failed(f"{path}: {error}") from None
    return content


@contextlib.contextmanager
def change_pins() -> Iterator[list[Json]]:
    with lock_folder():
        content = read_pins()
        before = json.dumps(content)
        yield content["pins"]
        if json.dumps(content) != before:
            replace(data_path("pins.json"), json.dumps(content, indent=2) + "\n")


def strings(pin: Json, key: str) -> list[str]:
    items = pin.get(key)
    return [each for each in items if isinstance(each, str)] if isinstance(items, list) else []
