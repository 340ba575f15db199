"""A cartridge's YAML as plain data, with the line of each value and a cap on what it expands to."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice, pairwise
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode

from tablehost import BrokenCartridge, Fault, limits
from tablehost_cartridges import parsed

Path = tuple[str | int, ...]
_TYPED = {f"tag:yaml.org,2002:{kind}" for kind in ("null", "bool", "int")}
_MOST_FAULTS = 200
_WIDE_MARKS = "\u3000-\u303f\uff00-\uff65"
_HAN = "\u3400-\u9fff"
_WIDE = f"{_WIDE_MARKS}{_HAN}“”‘’…—"
# Chinese has no space between its characters, or on either side of its punctuation.
_NEEDLESS_SPACE = re.compile(
    f"(?<=[{_WIDE_MARKS}]) | (?=[{_WIDE_MARKS}])|(?<=[{_HAN}]) (?=[{_WIDE}])|(?<=[{_WIDE}]) (?=[{_HAN}])"
)
_LOOKALIKES = {
    "\t": "indent with spaces, not tabs",
    "[\xa0\u3000]": "retype the no-break or full-width space on or above this line",
    "[a-z]：": "follow a key with `: `, not the full-width `：`",
}
_TOO_DEEP = f"this is nested more than {limits.NESTING.most} deep, or an alias holds itself"


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    known, word = list(islice(known, 250)), str(word)[:60]
    if near := get_close_matches(word, known, 1):
        return f"unknown {what} `{word}`; did you mean `{near[0]}`?"
    return f"unknown {what} `{word}`; " + (
        f"use one of: {', '.join(known[:60])}" if known else "none is declared"
    )


class Document:
    """Faults gather here until `stop_if_faulty`, so that an author sees many at once."""

    def __init__(self, source: str, place: str) -> None:
        self._place = place
        self._lines: dict[Path, int] = {}
        self._faults: dict[tuple[int, str], None] = {}
        self._text = self._reported = 0
        self._source = source = source.removeprefix("\ufeff")
        if len(source) > limits.CARTRIDGE.most:
            raise self._broken(1, f"a cartridge has at most {limits.CARTRIDGE.most:,} characters")
        if known := parsed.recall(source, place):
            self.data, self._lines = known[0], dict(known[1])
        else:
            self.data = self._parse(source)
            parsed.keep(source, place, (self.data, list(self._lines.items())))

    def _parse(self, source: str) -> Any:
        self._yaml = YAML(typ="safe", pure=True)
        self._yaml.max_depth = limits.NESTING.most
        try:
            root = self._yaml.compose(source)
        except MaxDepthExceededError as error:
            raise self._broken(_line_of(error), _TOO_DEEP) from None
        except (YAMLError, ValueError, OverflowError, AssertionError) as error:
            cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
            line = _line_of(error)
            nearby = "".join(source.split("\n")[max(line - 2, 0) : line])
            hints = [hint for pattern, hint in _LOOKALIKES.items() if re.search(pattern, nearby)]
            raise self._broken(line, "; ".join([f"this is not valid YAML: {cause}", *hints])) from None
        if not isinstance(root, MappingNode):
            raise self._broken(1, "a cartridge is a mapping that starts with `id:` and `name:`")
        return self._read(root, (), 1)

    def fault(self, path: Path, cause: str) -> None:
        while path not in self._lines:
            path = path[:-1]
        self._faults[self._lines[path], cause] = None
        # Finding the nearest word is slow, so a file that is all faults is not read to its end.
        self._reported += 1
        if self._reported >= _MOST_FAULTS:
            self.stop_if_faulty()

    def stop_if_faulty(self) -> None:
        if self._faults:
            faults = sorted(self._faults, key=lambda fault: fault[0])
            raise BrokenCartridge([Fault(f"{self._place}:{line}", cause) for line, cause in faults])

    def _broken(self, line: int, cause: str) -> BrokenCartridge:
        return BrokenCartridge([Fault(f"{self._place}:{line}", cause)])

    def _read(self, node: Any, path: Path, line: int) -> Any:
        self._lines[path] = line
        if len(path) > limits.NESTING.most:
            raise self._broken(line, _TOO_DEEP)
        if len(self._lines) > limits.CARTRIDGE_VALUES.most or self._text > limits.CARTRIDGE.most:
            size = f"{limits.CARTRIDGE_VALUES.most:,} values or {limits.CARTRIDGE.most:,} characters"
            raise self._broken(line, f"with its aliases expanded, the cartridge is over {size}")
        if isinstance(node, ScalarNode):
            self._text += len(node.value)
            try:
                if node.tag in _TYPED:
                    return self._yaml.constructor.construct_object(node)
            except (ValueError, LookupError):
                raise self._broken(line, "this value cannot be read; put quotes around it") from None
            return self._whole(self._unfolded(node), line)
        if not isinstance(node, MappingNode):
            return [self._read(v, (*path, n), v.start_mark.line + 1) for n, v in enumerate(node.value)]
        data: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, ScalarNode):
                raise self._broken(line, "a key must be a word; put quotes around a text that starts with {")
            if (name := self._whole(key.value, line)) in data:
                raise self._broken(line, f"`{name}` is given twice; keep one")
            self._text += len(name)
            data[name] = self._read(value, (*path, name), line)
        return data

    def _whole(self, text: str, line: int) -> str:
        """JSON writes an emoji as two escapes, which the YAML reader leaves as two halves."""
        try:
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise self._broken(line, "a \\u escape here is half of a character; type the character") from None

    def _unfolded(self, node: ScalarNode) -> str:
        """YAML joins a text's lines with spaces. Those between Chinese characters are taken out again."""
        text: str = node.value
        if node.start_mark.line == node.end_mark.line or text.isascii():
            return text
        written = self._source[node.start_mark.index : node.end_mark.index]
        self._text += max(len(written) - len(text), 0) // 8
        lines = filter(None, map(str.strip, written.splitlines()))
        joins = {f"{above[-1]} {below[0]}" for above, below in pairwise(lines) if node.style != "|"}
        return _NEEDLESS_SPACE.sub(
            lambda gap: " " * (text[gap.start() - 1 : gap.end() + 1] not in joins), text
        )


def _line_of(error: Exception) -> int:
    mark = getattr(error, "problem_mark", None)
    return int(mark.line) + 1 if mark else 1
