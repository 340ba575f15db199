"""A cartridge's YAML as plain data, with the line of each value and a cap on what it expands to."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode

from tablehost import BrokenCartridge, Fault
from tablehost_cartridges import bounds

Path = tuple[str | int, ...]
_TYPED = {f"tag:yaml.org,2002:{kind}" for kind in ("null", "bool", "int")}
_TOO_DEEP = f"this is nested more than {bounds.NESTING} deep, or an alias holds itself"


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    known = list(known)
    if near := get_close_matches(str(word), known, 1):
        return f"unknown {what} `{word}`; did you mean `{near[0]}`?"
    return f"unknown {what} `{word}`; " + (f"use one of: {', '.join(known)}" if known else "none is declared")


class Document:
    """Faults gather here until `stop_if_faulty`, so that an author sees many at once."""

    def __init__(self, source: str, place: str) -> None:
        self._place = place
        self._lines: dict[Path, int] = {}
        self._faults: dict[tuple[int, str], None] = {}
        self._text = 0
        if len(source) > bounds.CHARACTERS:
            raise self._broken(1, f"a cartridge has at most {bounds.CHARACTERS:,} characters")
        self._yaml = YAML(typ="safe", pure=True)
        self._yaml.max_depth = bounds.NESTING
        try:
            root = self._yaml.compose(source)
        except MaxDepthExceededError as error:
            raise self._broken(_line_of(error), _TOO_DEEP) from None
        except (YAMLError, ValueError, AssertionError) as error:
            cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
            raise self._broken(_line_of(error), f"this is not valid YAML: {cause}") from None
        if not isinstance(root, MappingNode):
            raise self._broken(1, "a cartridge is a mapping that starts with `id:` and `name:`")
        self.data = self._read(root, (), 1)

    def fault(self, path: Path, cause: str) -> None:
        while path not in self._lines:
            path = path[:-1]
        self._faults[self._lines[path], cause] = None

    def stop_if_faulty(self) -> None:
        if self._faults:
            faults = sorted(self._faults, key=lambda fault: fault[0])
            raise BrokenCartridge([Fault(f"{self._place}:{line}", cause) for line, cause in faults])

    def _broken(self, line: int, cause: str) -> BrokenCartridge:
        return BrokenCartridge([Fault(f"{self._place}:{line}", cause)])

    def _read(self, node: Any, path: Path, line: int) -> Any:
        self._lines[path] = line
        if len(path) > bounds.NESTING:
            raise self._broken(line, _TOO_DEEP)
        if len(self._lines) > bounds.NODES or self._text > bounds.CHARACTERS:
            size = f"{bounds.NODES:,} values or {bounds.CHARACTERS:,} characters"
            raise self._broken(line, f"with its aliases expanded, the cartridge is over {size}")
        if isinstance(node, ScalarNode):
            self._text += len(node.value)
            try:
                return self._yaml.constructor.construct_object(node) if node.tag in _TYPED else node.value
            except (ValueError, LookupError):
                raise self._broken(line, "this value cannot be read; put quotes around it") from None
        if not isinstance(node, MappingNode):
            return [self._read(v, (*path, n), v.start_mark.line + 1) for n, v in enumerate(node.value)]
        data: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, ScalarNode):
                raise self._broken(line, "a key must be a word; put quotes around a text that starts with {")
            if key.value in data:
                raise self._broken(line, f"`{key.value}` is given twice; keep one")
            self._text += len(key.value)
            data[key.value] = self._read(value, (*path, key.value), line)
        return data


def _line_of(error: Exception) -> int:
    mark = getattr(error, "problem_mark", None)
    return int(mark.line) + 1 if mark else 1
