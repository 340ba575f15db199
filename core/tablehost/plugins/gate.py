"""The gate API: lint for what plugins declare."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.plugins.registry import Registry


@dataclass(frozen=True)
class Finding:
    place: str
    rule: str
    fix: str


@dataclass(frozen=True)
class Case:
    """An input for `gates --selftest`: a planted fault or, with nothing that it `finds`, a clean one.

    The gate is run on an empty project that is given `files`, and on the installed plugins with one more,
    named `planted`. A fault is caught only if a new finding's `place: rule` holds the words of `finds`.
    """

    name: str
    finds: str | None = None
    files: Mapping[str, str] = field(default_factory=dict)
    """Each file's text, by its path in the project."""
    registers: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """What the plugin registers, by kind, such as `instruments`. A cartridge is a path in `files`."""
    prepare: Callable[["Registry", Path], object] | None = None
    """Called last, to plant what those cannot. It may change the registry's tables, which are copies."""


@dataclass(frozen=True)
class Gate:
    """`run` is given what is installed and the folder of the project being linted."""

    id: str
    holds: Text
    run: Callable[["Registry", Path], Iterable[Finding]]
    cases: Callable[[], Iterable[Case]] = tuple
    """Makes its cases: `gates --selftest` asks for two planted faults and a clean case at least."""
