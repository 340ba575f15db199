"""A cartridge's texts: one language or both, with `{expressions}` in them."""

import re
from collections.abc import Callable
from typing import Any

from tablehost import LANGS, Lang, Text, limits, listed
from tablehost_cartridges.expression import Expression, Lines, Numbered

_BLANK = re.compile(r"\{([^{}]*)\}")


def read_text(value: Any) -> Text:
    parts = value if isinstance(value, dict) else {"en": value}
    if not parts or not all(lang in LANGS and isinstance(s, str) and s.strip() for lang, s in parts.items()):
        raise ValueError("give a text, or `en:` and `zh:` texts; put quotes around one with a comma or a {")
    return Text(**{lang: words.strip() for lang, words in parts.items()})


class Wording:
    def __init__(self, value: Any) -> None:
        self.text = text = read_text(value)
        self._pieces = {lang: _BLANK.split(text[lang]) for lang in LANGS}
        self.size = sum(map(len, self._pieces.values()))
        sources = (source for pieces in self._pieces.values() for source in pieces[1::2])
        self.blanks = {source: Expression(source) for source in dict.fromkeys(sources)}

    def filled(self, fill: Callable[[Expression], Text]) -> Text:
        values = {source: fill(expression) for source, expression in self.blanks.items()}

        def written(lang: Lang) -> str:
            line = ""
            for n, piece in enumerate(self._pieces[lang]):
                line = (line + (values[piece][lang] if n % 2 else piece))[: limits.LINE.most]
            return line

        return Text(*map(written, LANGS))


def spelled(value: Any, label: Callable[[str], Text]) -> Text:
    """A value as people read it."""
    match value:
        case Text():
            return value
        case str():
            return label(value)
        case None | []:
            return Text("—")
        case bool():
            return Text("yes", "是") if value else Text("no", "否")
        case Lines():
            rows = [spelled(item, label) for item in value]
            if isinstance(value, Numbered):
                rows = [Text("{n}. {row}").format(n=n, row=row) for n, row in enumerate(rows, 1)]
            return Text(*("\n".join(row[lang] for row in rows) for lang in LANGS))
        case list():
            return listed(spelled(item, label) for item in value)
        case dict():
            pair = Text("{key}: {value}", "{key}：{value}")
            return listed(pair.format(key=label(k), value=spelled(v, label)) for k, v in value.items())
    return Text(str(value))
