"""A word list as people type it or save it from a spreadsheet."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from tablehost import Refusal, Text, folded, limits

Row = tuple[str, ...]

_SEPARATORS = ("\t", "|", "｜", ";", "；", ",", "，", "、", "/", "／")
_LINE = re.compile(r'((?:(?<![^\n,;\t])"(?:[^"]|""){0,400}+"(?=[\n,;\t])|[^\n])*+)\n')
"""A line, which goes on past a line break in a spreadsheet's quoted cell."""
_BULLET = re.compile(r"^(?:[-*•·]\s+|\(?\d{1,4}(?:[.)]\s+|[.)．、）](?=[^\d\s,;])))")
_HEADING = re.compile(
    r"(?:(?:word|term|pair|column|col|option|choice|answer|question|starter|entry|item|list|first|second|"
    r"majority|minority|common|normal|odd|main|other|left|right|one|two|no|id)(?:'?s)?"
    r"|词语|词汇|单词|词|问题|题目|选项|序号|编号|列|第|个|[一二三四甲乙]|\d|(?<![a-z])[a-d](?![a-z])"
    r"|[ _#:.()-])++"
)
# "Left, right" and "one, two" are fair pairs, so a header also needs a word that only a header would have.
_LABEL = re.compile(r"word|term|pair|col|option|question|starter|entry|item|majority|词|题|列")
_COLUMN = re.compile(r".+(?: words?|词|词语)")
_TITLE = re.compile(r"\b(?:words|word ?list|word pairs)\b|词库|词表")
_TOP = 6
"""A header is looked for among this many rows."""


def read_words(text: str, width: int, headings: Sequence[str] = ()) -> tuple[list[Row], list[str]]:
    """The distinct entries, each of `width` parts, and the lines above them that were taken for headings."""
    lines = _lines(text)
    spaced = not any(mark in line for _, line in lines for mark in _SEPARATORS)
    # The separator that best divides the lines goes first, so that a comma in a cell of a table stays there.
    marks = sorted(
        _SEPARATORS,
        key=lambda mark: -sum(mark in line and len(_cells(line, mark)) >= width for _, line in lines),
    )
    crowded = [part for _, line in lines if len(parts := _between_semicolons(line)) > 1 for part in parts]
    # Semicolons end entries, as in `tea, coffee; cat, dog`, only if all that they divide is a whole entry.
    if (
        crowded
        and width > 1
        and any(all(part.count(mark) == width - 1 for part in crowded) for mark in marks)
    ):
        lines = [(n, part) for n, line in lines for part in _between_semicolons(line)]
        limits.WORD_LIST.check(len(lines), "text")
    rows = [(n, row) for n, line in lines if (row := _row(line, width, marks, spaced))]
    # Headings stand above the first entry. Further down, a row that reads like one is an entry.
    top = list(takewhile(lambda each: _is_heading(each[1], width, headings), rows[:_TOP]))
    start = len(top) if len(top) < len(rows) or any(len(row) >= width for _, row in top) else 0
    if (
        width > 1
        and len(rows) > start + 1
        and all(r[0] == str(n) for n, (_, r) in enumerate(rows[start:], 1))
    ):
        number, row = rows[start]
        _check(number, row[1:], width)
    entries: dict[Row, Row] = {}
    for number, row in rows[start:]:
        _check(number, row, width)
        entries.setdefault(essence(row), row)
    if not entries:
        message = Text("The list has no entries. Write one on each line.", "词表里没有词条，请每行写一条。")
        raise Refusal("bad_words", message, "text")
    return list(entries.values()), [" ".join(row)[: limits.TITLE.most] for _, row in rows[:start]]


def essence(entry: Row | list[str]) -> Row:
    """What two entries share if they are the same one: neither order nor letter case counts."""
    return tuple(sorted(map(folded, entry)))


def _lines(text: str) -> list[tuple[int, str]]:
    found = []
    following = 1
    for line in _LINE.findall(re.sub(r"\r\n?", "\n", text.replace("\ufeff", "")) + "\n"):
        number, following = following, following + line.count("\n") + 1
        line = line.replace("\n", " ")
        if "\ufffd" in line or "\0" in line:
            cause = Text(
                "this is not UTF-8 text. Save the file as “CSV UTF-8”, or paste its cells here.",
                "这不是 UTF-8 文本。请另存为“CSV UTF-8”，或直接把单元格粘贴到这里。",
            )
            raise _refusal(number, cause)
        if re.search(r"[^\s,;，；|\"\x1a:`-]", line) and not re.fullmatch(r"sep=.|```.*", line):
            found.append((number, _BULLET.sub("", line.strip().rstrip(";；"))))
    limits.WORD_LIST.check(len(found), "text")
    return found


def _between_semicolons(line: str) -> list[str]:
    return [line] if '"' in line or "\t" in line else [p for p in re.split("[;；]", line) if p.strip()]


def _row(line: str, width: int, marks: list[str], spaced: bool) -> Row:
    if width == 1:
        # A lone column holds sentences, whose commas are their own.
        return _unnumbered(_cells(line.strip(",;"), "," if line.startswith('"') else "\t"), width)
    splits = [_unnumbered(_cells(line, mark), width) for mark in marks if mark in line]
    if not splits:
        dashed = tuple(re.split(r" [-–—] | vs\.? |——", " ".join(line.split())))
        splits = [dashed if len(dashed) > 1 else _cells(line, " " if spaced else ",")]
    return next((row for row in splits if len(row) > 1), splits[0])


def _cells(line: str, mark: str) -> Row:
    cells = [line]
    with suppress(csv.Error):
        cells = next(
            csv.reader(
                [" ".join(line.split()) if mark == " " else line],
                delimiter=mark,
                skipinitialspace=mark != " ",
            )
        )
    return tuple(cell for cell in (" ".join(cell.split()) for cell in cells) if cell)


def _unnumbered(row: Row, width: int) -> Row:
    return row[1:] if len(row) == width + 1 and row[0].isdigit() else row


def _is_heading(row: Row, width: int, headings: Sequence[str]) -> bool:
    """A title or a header."""
    cells = [folded(cell) for cell in row]
    for heading in headings:
        cells = [cell.replace(folded(heading), "column") for cell in cells]
    named = all(map(_HEADING.fullmatch, cells)) and any(map(_LABEL.search, cells))
    if width == 1:
        return named
    titled = len(row) == 1 or any(map(_TITLE.search, cells))
    return titled or named or cells == ["a", "b"] or all(map(_COLUMN.fullmatch, cells))


def _check(number: int, row: Row, width: int) -> None:
    if len(row) != width:
        cause = Text(
            "“{line}” has {found} where {width} are needed. Write one entry a line, with commas.",
            "“{line}”有 {found} 项，需要 {width} 项。请用逗号隔开，每行写一条。",
        )
        if len(row) > width:
            cause = Text(
                "“{line}” has {found} where {width} are needed. Delete the other columns.",
                "“{line}”有 {found} 项，只需要 {width} 项。请删掉多余的列。",
            )
        raise _refusal(number, cause.format(line=", ".join(row)[:60], found=len(row), width=width))
    if max(map(len, row)) > limits.ITEM.most:
        raise _refusal(number, limits.ITEM.refusal().message)
    if len(set(essence(row))) < width:
        cause = Text("“{line}” has the same word twice. Change one.", "“{line}”里有相同的词，请改掉一个。")
        raise _refusal(number, cause.format(line=", ".join(row)[:60]))


def _refusal(number: int, cause: Text) -> Refusal:
    message = Text("Line {number}: {cause}", "第 {number} 行：{cause}")
    return Refusal("bad_words", message.format(number=number, cause=cause), "text")
