"""Words in both languages, resolved only when somebody reads them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, get_args

Lang = Literal["en", "zh"]
LANGS: tuple[Lang, ...] = get_args(Lang)
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# The two half-width kana marks count as letters, but decompose into combining marks.
_PILE = re.compile(r"((?:[^\w\s]|[\uff9e\uff9f]){64})")


class Text:
    """One thing said in English and Chinese. Given one language, it stands in for the other."""

    __slots__ = ("en", "zh")
    # Without this, `__getitem__` would make it a sequence that never ends.
    __iter__ = None

    def __init__(self, en: str = "", zh: str = "") -> None:
        self.en = en or zh
        self.zh = zh or en

    def __getitem__(self, lang: Lang) -> str:
        return self.zh if lang == "zh" else self.en

    def __bool__(self) -> bool:
        return bool(self.en)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.en == other.en and self.zh == other.zh

    def __hash__(self) -> int:
        return hash((self.en, self.zh))

    def __repr__(self) -> str:
        return f"Text({self.en!r}, {self.zh!r})"

    def format(self, **values: object) -> "Text":
        """Fill `{placeholders}`. Call it on wording that you wrote, never on a user's text."""
        return Text(
            self.en.format_map({k: v.en if isinstance(v, Text) else v for k, v in values.items()}),
            self.zh.format_map({k: v.zh if isinstance(v, Text) else v for k, v in values.items()}),
        )


def listed(items: Iterable[Text | str]) -> Text:
    """Join items the way each language writes a list."""
    texts = [item if isinstance(item, Text) else Text(item) for item in items]
    return Text(", ".join(t.en for t in texts), "、".join(t.zh for t in texts))


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """A pile of combining marks is taken in pieces, since Python sorts them in quadratic time."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _PILE.split(text))


def folded(text: str) -> str:
    """How typed text is compared: width, case, runs of spaces and zero-width ones do not count."""
    return " ".join(normalized("NFKC", text).translate(_UNSEEN).casefold().split())
