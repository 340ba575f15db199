"""A project's Markdown pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

_CODE = re.compile(r"(`+)[^`\n]+\1")


@dataclass(frozen=True)
class Page:
    name: str
    """Its path in the project."""
    prose: list[str]
    """Its lines, with code blanked out in place: code holds identifiers and sample output."""
    headings: dict[int, tuple[int, str]]
    """The level and words of each heading, by its line number."""


def pages(project: Path) -> Iterator[Page]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt()
    for path in [*sorted(project.glob("README*.md")), *sorted(project.glob("docs/**/*.md"))]:
        text = path.read_text("utf-8-sig", "replace")
        prose = _CODE.sub(lambda code: " " * len(code[0]), text).split("\n")
        headings = {}
        for token, inline in pairwise([*parser.parse(text), None]):
            if token and token.map and token.type == "fence":
                prose[slice(*token.map)] = [""] * (token.map[1] - token.map[0])
            elif token and token.map and token.type == "heading_open" and inline:
                words = "".join(part.content for part in inline.children or () if part.type == "text")
                headings[token.map[0] + 1] = int(token.tag[1]), words.strip()
        yield Page(path.relative_to(project).as_posix(), prose, headings)
