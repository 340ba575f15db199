"""The written manual: where it is, and which of its pages a language reads."""

import re
from pathlib import Path

from tablehost import LANGS, Lang, Text

_PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (_PACKAGE / "mkdocs.yml").is_file()
CONFIG = (_PACKAGE.parents[1] if IN_CHECKOUT else _PACKAGE) / "mkdocs.yml"
"""The wheel carries the config and docs/ inside this package; a checkout has them at its root."""

HOME = "index.md"
RECORDS = "records/"
"""What commands have measured. Pages quote it, and it is not published."""
_FENCE = r"^ *(?P<fence>`{3,}|~{3,})(?s:.*?)^ *(?P=fence)"
_FIGURE = re.compile(rf"{_FENCE}|`[^`\n]+`|(?P<marker><!--figure [^>]*-->|<!--/-->)", re.MULTILINE)
_HEADING = re.compile(rf"{_FENCE}|^(?P<level>#{{2,6}}) +(?P<title>.+)$", re.MULTILINE)
_STAND_IN = Text("This page is not in English yet.", "本页暂无中文版，以下是英文原文。")


def folder(lang: Lang) -> str:
    """Where a language lives, in docs/ and in the site alike. The first is at the root."""
    return "" if lang == LANGS[0] else f"{lang}/"


def written_pages(docs: Path, lang: Lang) -> dict[str, str]:
    """The manual by path: the home page, the pages in the order that it links to them, then the rest."""
    found = {
        path.relative_to(docs).as_posix(): _unmarked(path.read_text(encoding="utf-8-sig"))
        for path in docs.rglob("*.md")
        if not path.is_relative_to(docs / RECORDS)
    }
    texts = {own: _of_language(found, own) for own in LANGS}
    stand_ins = {path: _noted(text, lang) for pages in texts.values() for path, text in pages.items()}
    manual = stand_ins | texts[lang]
    if lang != LANGS[0]:
        manual |= {path: _anchored(text, texts[LANGS[0]].get(path, "")) for path, text in texts[lang].items()}
    home = manual.get(HOME, "")

    def place(path: str) -> tuple[bool, bool, int, str]:
        linked = home.find(f"]({path}")
        return path != HOME, linked < 0, linked, path

    return {path: manual[path] for path in sorted(manual, key=place)}


def _of_language(found: dict[str, str], lang: Lang) -> dict[str, str]:
    if not (prefix := folder(lang)):
        return {path: text for path, text in found.items() if path.partition("/")[0] not in LANGS}
    # In docs/ a translation reaches an untranslated page through `../`; in the site they are siblings.
    return {
        path.removeprefix(prefix): text.replace("](../", "](")
        for path, text in found.items()
        if path.startswith(prefix)
    }


def _unmarked(text: str) -> str:
    """Only the text of each figure. A marker that is quoted as code stays."""
    return _FIGURE.sub(lambda found: "" if found["marker"] else found[0], text)


def _anchored(translation: str, original: str) -> str:
    """A translation with the original's outline answers to the original's anchors as well as its own."""
    # Not at the top: every `tablehost` command imports this module.
    from markdown.extensions.toc import slugify_unicode, unique

    own, theirs = ([h for h in _HEADING.finditer(text) if h["level"]] for text in (translation, original))
    if [h["level"] for h in own] != [h["level"] for h in theirs]:
        return translation
    used: set[str] = set()
    anchors = {
        a.start(): unique(slugify_unicode(b["title"], "-"), used) for a, b in zip(own, theirs, strict=True)
    }

    def both(heading: re.Match[str]) -> str:
        if not heading["level"] or heading["title"].endswith("}"):
            return heading[0]
        anchor, alias = anchors[heading.start()], slugify_unicode(heading["title"], "-")
        also = "" if alias in used else f'<span id="{unique(alias, used)}"></span>'
        return f"{heading[0]}{also} {{#{anchor}}}"

    return _HEADING.sub(both, translation)


def _noted(text: str, lang: Lang) -> str:
    """A page in another language, with a word about that under its title."""
    note = f'<p class="stand-in" data-search-exclude>{_STAND_IN[lang]}</p>'
    return re.sub("^# .*", lambda title: f"{title[0]}\n\n{note}\n", text, count=1, flags=re.MULTILINE)
