"""Lists, decks and tables as people type them. What has two readings is refused, never guessed."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tablehost import limits
from tablehost.refusal import Refusal
from tablehost.text import Text, normalized

_BLANK = " \t\u00a0\u3000\u200b\ufeff"
_BULLET = r"[-*+–—－]\s+(?:\[[ xX]\]\s+)?|[•·●○▪◦・]\s*"
# A full stop before a digit is a decimal point, and "1、2、3" is a list of numbers.
_NUMBER = (
    r"\d{1,3}[.．、](?!\d)\s*|[(（]?\d{1,3}[)）]\s*|[①-⑳]\s*|\d\ufe0f?\u20e3\s*"
    r"|[一二三四五六七八九十]{1,3}、\s*|[(（][一二三四五六七八九十]{1,3}[)）]\s*"
)
_SECOND_NUMBER = r"[(（]?[2２][.．、)）](?!\d)|[(（]二[)）]"
_MARKER = re.compile(rf"(?:{_BULLET}|{_NUMBER})(?=\S)")
_ENCLOSED = r'\([^()]*\)|（[^（）]*）|《[^《》]*》|“[^“”]*”|"[^"]*"'
_SEPARATORS = {",": ",", "，": ",", "、": "、", ";": ";", "；": ";", "\t": "\t", "|": "|", "｜": "|"}
_ANY_SEPARATOR = "".join(_SEPARATORS)
_THOUSANDS = re.compile(r"(?<!\d)\d{1,3}[,，]\d{3}(?!\d)")
# A bare x counts only apart from a Latin word, so that "Linux2" and "4x4" stay whole.
_TIMES = r"(?:[×✕✖*＊]|(?<![A-Za-zＡ-Ｚａ-ｚ])[xXｘＸ])"
_COPIES_AFTER = re.compile(
    rf"(?:(?<!\d){_TIMES}\s*|(?<=\s){_TIMES}|\t)(\d+)[张張个]?[。.]?$"
    rf"|[(（](?:{_TIMES}\s*(\d+)|(\d+)[张張个])[)）][。.]?$|(?<=[^\d第])(\d+)[张張][。.]?$"
)
# "2张" is no count before a face, because "12张伟" is a line of a class list.
_COPIES_BEFORE = re.compile(r"(?:(\d+)\s*(?:[×✕✖]\s*|[xXｘＸ](?:\s+|(?=[一-鿿])))|[x×](\d+)\s+)(?=[^\d\s])")


def split_items(typed: str, field: str) -> list[str]:
    """One item a line, less its bullet or number. A single plain line is split at its separators."""
    lines = _lines(typed)
    if len(lines) == 1 and not re.match(_BULLET, lines[0]):
        line = lines[0]
        if _MARKER.match(line) and re.search(rf"[\s{_ANY_SEPARATOR}](?:{_SECOND_NUMBER})|[^、]二、|②", line):
            raise _ambiguous(Text("The numbered items share a line.", "带序号的几项写在了同一行。"), field)
        return _unmarked(_split_line(line, field), field)
    if lines and lines[0].endswith((":", "：")) and not _MARKER.match(lines[0]):
        message = Text(
            "“{line}” looks like a heading. Move it to the title, or drop its colon.",
            "“{line}”像是标题。请把它填到标题里，或去掉冒号。",
        )
        raise Refusal("ambiguous_list", message.format(line=lines[0][: limits.ITEM.most]), field)
    return _unmarked([item for line in lines if (item := line.rstrip(_ANY_SEPARATOR + _BLANK))], field)


def split_deck(typed: str, field: str) -> list[str]:
    """A list in which `wolf x2`, `2x wolf` and `村民×3` stand for copies."""
    deck: list[str] = []
    for item in split_items(typed, field):
        limits.ITEM.check(len(item), field)
        face, copies = item, 1
        if (after := _COPIES_AFTER.search(item)) and after.start():
            face = re.sub(r"(?<=\S)(?:[:：]| [-–—])$", "", item[: after.start()].rstrip())
            copies = int(after[1] or after[2] or after[3] or after[4])
        elif before := _COPIES_BEFORE.match(item):
            face, copies = item[before.end() :], int(before[1] or before[2])
        if re.search(rf"[^\d\s]\s*{_TIMES}\s*\d+(?:[\s{_ANY_SEPARATOR}一-鿿]|$)|\D\d+[张張]\S", face):
            cause = Text("“{item}” counts more than one card.", "“{item}”里写了不止一种牌。")
            raise _ambiguous(cause.format(item=item), field)
        limits.ITEMS.check(len(deck) + copies, field)
        deck += [face] * copies
    return deck


def check_not_run_together(items: Sequence[str], field: str) -> None:
    """Where a list is the whole point, "tea coffee juice" is unlikely to mean one item."""
    if len(items) == 1 and len(items[0].split()) > 1:
        cause = Text("“{item}” would be a single item.", "“{item}”会被当成一项。")
        raise _ambiguous(cause.format(item=items[0][: limits.ITEM.most]), field)


def split_rows(typed: str, field: str) -> list[list[str]]:
    """One row a line, with cells split at bars or tabs or, where there are none, at commas and the like."""
    lines = [line for line in typed.lstrip("\ufeff").splitlines() if line.strip(_BLANK)]
    filled = [line for line in lines if line.strip(_ANY_SEPARATOR + _BLANK) and not _is_rule(line)]
    limits.ITEMS.check(len(filled), field)
    if not re.search(r"[|｜\t]", typed):
        rows = [_cells(line, field) for line in lines]
        if len({len(row) for row in rows}) > 1:
            message = Text(
                "The rows have different numbers of commas. Put | between cells.",
                "各行的分隔符数量不一样。请用 | 分隔各格。",
            )
            raise Refusal("ambiguous_list", message, field)
    else:
        if all(re.fullmatch(r"[|｜].*[|｜]", line.strip()) for line in lines):
            # A Markdown table: its outer bars and its rule hold no cells.
            lines = [line.strip()[1:-1] for line in lines if not _is_rule(line)]
        cut = (re.split(r"(?<!\\)[|｜]|\t", line) for line in lines)
        rows = [[re.sub(r"\\([|｜])", r"\1", cell).strip(_BLANK) for cell in row] for row in cut]
    return [row for row in rows if any(row)]


def join_items(items: Sequence[str]) -> str:
    """Text to edit, which `split_items` reads back as these items."""
    plain = not any(_MARKER.match(item) or item.endswith((":", "：")) for item in items)
    if len(items) == 1 and set(items[0]) & set(_SEPARATORS):
        plain = False
    return "\n".join(items if plain else (f"- {item}" for item in items))


def join_rows(rows: Sequence[Sequence[str]]) -> str:
    """Text to edit, which `split_rows` reads back as these rows."""
    lines = [" | ".join(re.sub(r"([|｜])", r"\\\1", cell) for cell in row) for row in rows]
    return "\n".join(lines if all(len(row) > 1 and row[0] for row in rows) else (f"| {x} |" for x in lines))


def _lines(typed: str) -> list[str]:
    lines = (line.strip(_BLANK) for line in normalized("NFC", typed).splitlines())
    return [line for line in lines if line.strip(_ANY_SEPARATOR + _BLANK)]


def _is_rule(line: str) -> bool:
    return "---" in line and not line.strip("|｜:- ")


def _unmarked(items: list[str], field: str) -> list[str]:
    limits.ITEMS.check(len(items), field)
    markers = [_MARKER.match(item) for item in items]
    if all(markers):
        return [item[marker.end() :] for item, marker in zip(items, markers, strict=True) if marker]
    # "2.7up" alone could be a decimal, but not in its turn among numbered items.
    numbered = [re.fullmatch(r"(\d+)[.、]\s*(.+)", item) for item in items]
    if any(markers) and all(each and each[1] == str(n) for n, each in enumerate(numbered, 1)):
        return [each[2] for each in numbered if each]
    if sum(map(bool, markers)) > 1:
        message = Text(
            "“{item}” has no bullet or number, and others do. Give it one, or remove it.",
            "“{item}”没有序号或项目符号，别的项却有。请补上，或把它删掉。",
        )
        bare = items[markers.index(None)][: limits.ITEM.most]
        raise Refusal("ambiguous_list", message.format(item=bare), field)
    return items


def _split_line(line: str, field: str) -> list[str]:
    if number := _THOUSANDS.search(_masked(line)):
        cause = Text("“{number}” could be one number or two items.", "“{number}”可能是一个数，也可能是两项。")
        raise _ambiguous(cause.format(number=number[0]), field)
    line = line.strip(_ANY_SEPARATOR + _BLANK)
    used = {_SEPARATORS[mark]: mark for mark in _masked(line) if mark in _SEPARATORS}
    if len(used) > 1:
        cause = Text("This line mixes the separators {marks}.", "这一行混用了分隔符 {marks}。")
        raise _ambiguous(cause.format(marks=" ".join(f"“{mark}”" for mark in used.values())), field)
    if used and line.count("。") == 1:
        line = line.removesuffix("。")
    return [item for item in _cut(line) if item]


def _cells(line: str, field: str) -> list[str]:
    if number := _THOUSANDS.search(_masked(line)):
        message = Text(
            "“{number}” could be one number or two cells. Put | between cells.",
            "“{number}”可能是一个数，也可能是两格。请用 | 分隔各格。",
        )
        raise Refusal("ambiguous_list", message.format(number=number[0]), field)
    return _cut(line)


def _masked(line: str) -> str:
    """The line with what stands in brackets or quotes blanked out, since separators there divide nothing."""
    return re.sub(_ENCLOSED, lambda match: "_" * len(match[0]), line)


def _cut(line: str) -> list[str]:
    cuts = [-1, *(n for n, mark in enumerate(_masked(line)) if mark in _SEPARATORS), len(line)]
    parts = (line[start + 1 : end].strip(_BLANK) for start, end in pairwise(cuts))
    return [part[1:-1] if re.fullmatch(r'"[^"]*"', part) else part for part in parts]


def _ambiguous(cause: Text, field: str) -> Refusal:
    message = Text("{cause} Put each item on a line of its own.", "{cause}请每行写一项。")
    return Refusal("ambiguous_list", message.format(cause=cause), field)
