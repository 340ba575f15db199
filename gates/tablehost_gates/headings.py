"""The headings of a Markdown page."""

from collections.abc import Iterator
from itertools import pairwise


def headings(markdown: str) -> Iterator[tuple[int, str]]:
    """Each heading's line number and its words. Code in a heading is an identifier, and is left out."""
    from markdown_it import MarkdownIt

    for opening, inline in pairwise(MarkdownIt().parse(markdown)):
        if opening.type == "heading_open" and opening.map:
            words = "".join(part.content for part in inline.children or () if part.type == "text")
            yield opening.map[0] + 1, words.strip()
