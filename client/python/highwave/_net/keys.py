"""Playing under a recorded name, with the same key as `highwave-bot serve` would have for it."""
from __future__ import annotations

import hashlib
import secrets

from . import files
from .link import Link, cause
from .problems import Failed, say


def load_secret() -> str:
    path = files.data_path("bot.key")
    try:
        if not path.exists():
            with files.lock_folder():
                if not path.exists():  # two bots may start at once
                    files.replace(path, secrets.token_hex(16))
        return files.read_first_line(path).strip()
    except ValueError as error:
        raise Failed(str(error)) from None


def key_for(server_id: str, name: str) -> str:
    """No server learns a key that is good elsewhere. The id keeps its case, as in the pins."""
    parts = load_secret().encode().lower(), server_id.encode(), name.encode().lower()
    return hashlib.blake2b(b"\n".join(parts), digest_size=16).hexdigest()


def sign_in(link: Link, server_id: str, name: str) -> str:
    """Records the name first, if nobody has. Returns it as the server spells it."""
    key, path = key_for(server_id, name), files.data_path("bot.key")
    answer = link.ask("sign_in", name=name, key=key)
    if answer.get("code") == "not_found":
        answer = link.ask("add_player", name=name, key=key)
        if answer["type"] != "error":
            say(f"recorded {name}; keep {path}, which proves that the name is yours")
            answer = link.ask("sign_in", name=name, key=key)
    if answer.get("code") == "unauthorized":
        raise Failed(f"the name {name} is someone else's on this server. Choose another with "
                     f"--name; or if it is yours, copy the bot.key that recorded it to {path}")
    if answer["type"] == "error":
        raise Failed(f"cannot play as {name}: {cause(answer)}")
    return str(answer["name"])
