"""The gate API: lint for what plugins declare."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.plugins.registry import Registry


@dataclass(frozen=True)
class Finding:
    place: str
    rule: str
    fix: str


@dataclass(frozen=True)
class Gate:
    """`run` is given what is installed and the folder of the project being linted."""

    id: str
    holds: Text
    run: Callable[["Registry", Path], Iterable[Finding]]
