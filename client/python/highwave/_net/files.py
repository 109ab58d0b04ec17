"""The user's pins.json and keys.json, shared with the C programs (docs/formats.md)."""
from __future__ import annotations

import contextlib
import fcntl
import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .._seat import Json
from .problems import Failed

SIZE_MAX = 4 << 20
REQUIRED = {"pins": ("server_id", "fingerprint"), "keys": ("server_id", "name", "key")}


def path_of(kind: str) -> Path:
    base = os.environ.get("XDG_DATA_HOME", "")
    return (Path(base) if base.startswith("/") else
            Path.home() / ".local/share") / "highwave" / f"{kind}.json"


def read_text(path: Path) -> str:
    """With a byte-order mark or in UTF-16 too, as some editors save it."""
    with path.open("rb") as file:
        raw = file.read(SIZE_MAX + 1)
    if len(raw) > SIZE_MAX:
        raise ValueError("the file is larger than 4 MiB")
    return raw.decode(json.detect_encoding(raw))


def read(kind: str) -> Json:
    """The whole file. Its list has the same name as the file."""
    try:
        content = json.loads(read_text(path_of(kind)))
        if not isinstance(content, dict) or not isinstance(content.setdefault(kind, []), list):
            raise ValueError(f'expected an object with a list "{kind}"')
        if content.setdefault("version", 1) != 1:
            raise ValueError("a newer highwave wrote it")
        for number, entry in enumerate(content[kind], 1):
            for key in REQUIRED[kind]:
                if not isinstance(entry, dict) or not isinstance(entry.get(key), str):
                    raise ValueError(f'{kind}, entry {number}: "{key}" must be a string')
    except (FileNotFoundError, NotADirectoryError):
        return {"version": 1, kind: []}
    except (OSError, ValueError, RecursionError) as error:
        raise Failed(f"{path_of(kind)}: {error}") from None
    return content


def replace(path: Path, text: str) -> None:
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
def change(kind: str) -> Iterator[list[Json]]:
    """Gives the list, and saves it if it was changed. Programs take turns by locking the folder."""
    path = path_of(kind)
    try:
        with contextlib.ExitStack() as undo:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            folder = os.open(path.parent, os.O_RDONLY)
            undo.callback(os.close, folder)
            with contextlib.suppress(OSError):  # some file systems have no locks
                fcntl.flock(folder, fcntl.LOCK_EX)
            content = read(kind)
            before = json.dumps(content)
            yield content[kind]
            if json.dumps(content) != before:
                replace(path.resolve(), json.dumps(content, indent=2) + "\n")
                with contextlib.suppress(OSError):
                    os.fsync(folder)
    except OSError as error:
        raise Failed(f"cannot write {path}: {error.strerror}") from None


def strings(entry: Json, key: str) -> list[str]:
    items = entry.get(key)
    return [each for each in items if isinstance(each, str)] if isinstance(items, list) else []
