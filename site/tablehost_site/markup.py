"""Pieces of Markdown in which declared text stays text."""

import inspect
import re
from collections.abc import Iterable, Sequence

from tablehost import Lang, Text

# What means something anywhere in a line, then what means something only at its start.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>&|#~\"]|^[-+=!?]|(?<=\d)\.(?= )")
NOTHING = "—"


def literal(text: str) -> str:
    """One line that renders as exactly these characters, in a paragraph, a heading, a link or a cell."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", " ".join(text.split()))


def paragraphs(text: str) -> str:
    return blocks(*map(literal, text.splitlines()))


def code(text: str) -> str:
    return f"<code>{literal(text)}</code>"


def docstring(documented: object) -> str:
    """The first paragraph of an object's own docstring, with its code spans kept."""
    first = inspect.cleandoc(documented.__doc__ or "").partition("\n\n")[0]
    return re.sub(r"&#96;(.+?)&#96;", r"<code>\1</code>", literal(first))


def series(items: Iterable[str], lang: Lang) -> str:
    return Text(", ", "、")[lang].join(items)


def table(lang: Lang, heads: Sequence[Text], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are Markdown already, without its empty columns. With no rows it is nothing."""
    body = list(rows)
    if not body:
        return ""
    used = [n for n in range(len(heads)) if any(row[n] for row in body)]
    lines = [[head[lang] for head in heads], ["---"] * len(heads), *body]
    return "\n".join(f"| {' | '.join(line[n] or NOTHING for n in used)} |" for line in lines)


def section(title: str, *body: str) -> str:
    """A heading and what stands under it, or nothing if nothing does."""
    return blocks(f"## {title}", *body) if any(body) else ""


def blocks(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
