"""Playing under a recorded name, with the key that keys.json has for it."""
from __future__ import annotations

import secrets

from .._seat import Json
from . import files
from .link import Link, cause
from .problems import Failed, say


def entry_of(entries: list[Json], welcome: Json, name: str) -> Json:
    """Added with no key if there is none. Names ignore the case of A to Z."""
    for entry in entries:
        if (entry["server_id"] == welcome["server_id"] and
                entry["name"].encode().lower() == name.encode().lower()):
            return entry
    entries.append({"server_id": welcome["server_id"], "server_name": welcome["server_name"],
                    "name": name, "key": ""})
    return entries[-1]


def keys_in(entry: Json) -> list[str]:
    keys = [entry["key"], *files.strings(entry, "spares"), entry.get("previous")]
    return list(dict.fromkeys(key for key in keys if key and isinstance(key, str)))


def keep(welcome: Json, name: str, key: str, is_accepted: bool) -> None:
    """No key is ever dropped here: a server that is restored from a backup may want an old one."""
    with files.change("keys") as entries:
        entry = entry_of(entries, welcome, name)
        known = [key, *keys_in(entry)]
        if is_accepted:
            entry["key"] = key
        entry["spares"] = [each for each in dict.fromkeys(known) if each != entry["key"]]
        entry.pop("previous", None)


def sign_in(link: Link, name: str) -> str:
    """Records the name first, if nobody has. Returns it as the server spells it."""
    keys = keys_in(entry_of(files.read("keys")["keys"], link.welcome, name))
    for key in keys or [secrets.token_hex(16)]:
        answer = link.ask("sign_in", name=name, key=key)
        if answer.get("code") == "not_found":
            keep(link.welcome, name, key, False)  # first, in case the answer is lost
            if (answer := link.ask("add_player", name=name, key=key))["type"] != "error":
                say(f"recorded {name}; the key is in {files.path_of('keys')}")
                answer = link.ask("sign_in", name=name, key=key)
        if answer["type"] == "signed_in":
            keep(link.welcome, name, key, True)
            return str(answer["name"])
        if answer.get("code") != "unauthorized":
            raise Failed(f"cannot play as {name}: {cause(answer)}")
    raise Failed(f"{name} is a recorded player there, and this computer has no key for it. Choose "
                 "another --name, or bring the key with `highwave players import`")
