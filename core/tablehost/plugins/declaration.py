"""What every instrument, cartridge and pipeline stage says about itself."""

import inspect
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any

from tablehost.text import Text

ID = re.compile(r"[a-z][a-z0-9_]{0,39}")


@dataclass(frozen=True)
class Clause:
    """One promise, and the check that returns whether it held in the evidence that it is handed."""

    id: str
    text: Text
    check: Callable[[Any], bool]


@dataclass(frozen=True)
class Fault:
    """Something wrong with a plugin or a file: where, and why."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class Declaration:
    """Canon names, a contract and stages. Sheets, forms, docs and gates are all derived from these."""

    id: str
    name: Text
    summary: Text
    contract: Sequence[Clause]
    stages: Mapping[str, Sequence[str]]
    """Each stage with the stages that may follow it. The first is where it starts."""
    synonyms: Sequence[str] = ()
    """Words that help find it. They are never shown as its name."""
    retired: Sequence[str] = ()
    """Words that must not be used as its name anywhere."""
    neighbours: Mapping[str, Text] = MappingProxyType({})
    """What separates it from a similar plugin, by that plugin's id."""

    def gaps(self) -> Iterator[str]:
        """What is missing from this declaration, or wrong with it."""
        if not ID.fullmatch(str(getattr(self, "id", ""))):
            yield "`id` must be a lower-case word such as `buzzer`"
        for part in ("name", "summary"):
            if not isinstance(text := getattr(self, part, None), Text) or not text:
                yield f"`{part}` must be a Text"
        contract = getattr(self, "contract", ())
        if not (
            contract and all_of(Clause, contract) and all(c.text and callable(c.check) for c in contract)
        ):
            yield "`contract` needs at least one Clause, each with a text and a check"
        stages = getattr(self, "stages", None)
        if not (stages and isinstance(stages, Mapping) and all(all_of(str, n) for n in stages.values())):
            yield '`stages` must map each stage to a tuple of those that may follow it, as in `("closed",)`'
        elif unknown := {after for nexts in stages.values() for after in nexts} - set(stages):
            yield f"`stages` leads to undeclared stages: {', '.join(sorted(unknown))}"
        for part in ("synonyms", "retired"):
            if not all_of(str, getattr(self, part)):
                yield f"`{part}` must be a tuple of words"
        if not (isinstance(self.neighbours, Mapping) and all_of(Text, self.neighbours.values())):
            yield "`neighbours` must map ids to Texts"


def all_of(kind: type, items: object) -> bool:
    """Whether this is a collection of `kind`. A bare string is a tuple that lost its comma."""
    return (
        isinstance(items, Collection)
        and not isinstance(items, str)
        and all(isinstance(i, kind) for i in items)
    )


def folder_of(plugin: object) -> Path:
    """Where a plugin keeps its template and style: beside the module that defines its class."""
    return Path(inspect.getfile(type(plugin))).parent
