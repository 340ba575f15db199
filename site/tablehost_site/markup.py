"""Pieces of Markdown in which declared text stays text."""

import inspect
import json
import re
from collections.abc import Iterable, Mapping, Sequence

import click

from tablehost import Lang, Text

# What means something anywhere in a line, then what means something only at its start.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>&|#~\"]|^[-+=!?]|(?<=\d)\.(?= )")
NOTHING = "—"


class Unbuildable(click.ClickException):
    """Why there can be no site."""


def literal(text: str) -> str:
    """One line that renders as exactly these characters, in a paragraph, a heading, a link or a cell."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", " ".join(text.split()))


def paragraphs(text: str) -> str:
    return blocks(*map(literal, text.splitlines()))


def code(text: str) -> str:
    return f"<code>{literal(text)}</code>"


def docstring(documented: object) -> str:
    """The first paragraph of an object's own docstring."""
    return prose(inspect.cleandoc(documented.__doc__ or "").partition("\n\n")[0])


def prose(text: str) -> str:
    """As `literal`, but with its code spans kept."""
    return re.sub(r"&#96;(.+?)&#96;", r"<code>\1</code>", literal(text))


def value(default: object) -> str:
    if default is None or default == "":
        return ""
    return code(default if isinstance(default, str) else json.dumps(default, ensure_ascii=False, default=str))


def facts(named: Mapping[Text, str], lang: Lang) -> str:
    return " ".join(
        f'<span class="fact"><b>{name[lang]}</b> {fact}</span>' for name, fact in named.items() if fact
    )


def titled(title: Text, lang: Lang) -> str:
    """A heading's words, with an anchor that is the same in every language."""
    return f"{title[lang]} {{#{'-'.join(title.en.lower().split())}}}"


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
