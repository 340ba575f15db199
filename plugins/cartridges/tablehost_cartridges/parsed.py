"""The shelf's parsed YAML, kept in `__pycache__` as bytecode is. Parsing would be a third of each start."""

import os
from contextlib import suppress
from hashlib import blake2s
from pathlib import Path
from typing import Any

import msgspec
from ruamel.yaml import __version__ as yaml_version

from tablehost import limits

SHELF = Path(__file__).parent / "shelf"
Parsed = tuple[Any, list[tuple[tuple[str | int, ...], int]]]
"""A document's data, and the line of each value."""

_READER = b"".join(
    [
        yaml_version.encode(),
        Path(__file__).with_name("document.py").read_bytes(),
        Path(limits.__file__).read_bytes(),
    ]
)


def recall(source: str, place: str) -> Parsed | None:
    if path := _path(place):
        with suppress(OSError, msgspec.DecodeError):
            key, parsed = msgspec.json.decode(path.read_bytes(), type=tuple[str, Parsed])
            return parsed if key == _key(source) else None
    return None


def keep(source: str, place: str, parsed: Parsed) -> None:
    """Where the package is read-only, each start parses again."""
    if path := _path(place):
        with suppress(OSError):
            path.parent.mkdir(exist_ok=True)
            partial = path.with_suffix(f".{os.getpid()}")
            partial.write_bytes(msgspec.json.encode((_key(source), parsed)))
            partial.replace(path)


def _path(place: str) -> Path | None:
    file = Path(place)
    return SHELF / "__pycache__" / f"{file.stem}.json" if file.parent == SHELF else None


def _key(source: str) -> str:
    return blake2s(_READER + source.encode()).hexdigest()
