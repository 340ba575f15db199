"""Where a retired word is used as a name. “Start a poll” names a thing; “poll the server” does not."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tablehost import Declaration, folded

_PIECE = re.compile(r"[a-z0-9]+|[^\x00-\x7f]")
_AS_TITLE = r"^(the )?{word}s?$|\b(an?|new) {word}\b"
_IN_PROSE = (
    r"\b(?:(?:arm|start|open|close|run|create)s? (?:an?|the|another|a new) {word}s?\b(?! of\b)"
    r"|{word} (?:instrument|card|sheet|game|cartridge|stage)s?\b)"
)


class Retired:
    """Indexed by first word or character, so that a text is tried only against the words that it may hold."""

    def __init__(self, declarations: Iterable[Declaration]) -> None:
        self._index: dict[str, list[tuple[str, Declaration]]] = defaultdict(list)
        for declared in declarations:
            for word in declared.retired:
                for first in _PIECE.findall(folded(word))[:1]:
                    self._index[first].append((word, declared))

    def named_in(self, text: str, *, title: bool) -> Iterator[tuple[str, Declaration]]:
        """A `title` is a name, a label or a heading. Chinese has no signs of a name, so any use counts."""
        spoken = folded(text)
        pieces = dict.fromkeys(piece for p in _PIECE.findall(spoken) for piece in (p, p.removesuffix("s")))
        for word, declared in (entry for piece in pieces for entry in self._index.get(piece, ())):
            plain = re.escape(folded(word))
            pattern = f"{_IN_PROSE}|{_AS_TITLE}" if title else _IN_PROSE
            capitalised = rf"[a-z,] {re.escape(word.capitalize())}s?\b"
            if not word.isascii():
                named = folded(word) in spoken
            else:
                named = bool(re.search(pattern.format(word=plain), spoken) or re.search(capitalised, text))
            if named:
                yield word, declared
