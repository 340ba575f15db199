"""The key in the operator's link, kept beside the database so that the link outlives a restart."""

import os
import secrets
from functools import partial
from pathlib import Path

_SHORTEST = 16


def new_key() -> str:
    return secrets.token_urlsafe(16)


def stored_key(path: Path) -> str:
    """The key in the file, which is made if it is missing or empty. Raises OSError or ValueError."""
    with open(path, "a+", encoding="utf-8-sig", opener=partial(os.open, mode=0o600)) as file:
        file.seek(0)
        key = file.read().strip()
    if not key:
        path.write_text(f"{(key := new_key())}\n", "utf-8")
    if len(key) < _SHORTEST or not (key.isascii() and key.replace("-", "").replace("_", "").isalnum()):
        raise ValueError(f"a key is at least {_SHORTEST} letters, digits, dashes and underscores")
    return key
