"""A room as a file, holding exactly what the asker's view and history hold."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from time import gmtime, perf_counter, strftime
from typing import Any, TypeVar

import gevent
import msgspec
from flask import Response

from tablehost.live.room import LiveRoom
from tablehost.refusal import Refusal
from tablehost.room.codec import plain
from tablehost.room.view import ROOM_FIELDS
from tablehost.text import Lang, Text, listed

T = TypeVar("T")
Export = dict[str, Any]
Row = tuple[str, str, str, str, str, str]

_TURN_SECONDS = 0.005
_SCORES = Text("The evening's scores", "今晚总分")
_HEADINGS = (
    Text("Time (UTC)", "时间（UTC）"),
    Text("Kind", "类型"),
    Text("From", "来自"),
    Text("To", "发给"),
    Text("Text", "内容"),
    Text("Reactions", "回应"),
)
# Where the list separator is a semicolon, a spreadsheet starts a cell after one, or after a line break.
_FORMULA = re.compile(
    r"(?:^(?!-\d+(?:\.\d+)?\Z)|(?<=[;\t\r\n]))(?=[ \xa0\u3000\"]*+[=+\-@＝＋－＠])|^(?=[\t\r])"
)
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#+\-=!|~&$@]|(?<=\d)[.)]|:(?=//)|(?<=[wW]{3})\.")
_NOT_CONTENT = ROOM_FIELDS - {"state", "unavailable"}


def response(room: LiveRoom, seat: str, form: str, lang: Lang) -> Response:
    if form not in _FORMATS:
        message = Text("`format` is one of: {known}.", "`format` 应为以下之一：{known}。")
        raise Refusal("bad_value", message.format(known=listed(_FORMATS)), "format")
    export: Export = plain(room.view(seat), lang)
    pages = [plain(page, lang) for page in _in_turns(room.history(seat))]
    export["stream"] = [line for page in reversed(pages) for line in page]
    export["commitments"] = _commitments(export)
    write, media = _FORMATS[form]
    disposition = f'attachment; filename="tablehost-{room.id}.{form}"'
    return Response(write(export, lang), mimetype=media, headers={"Content-Disposition": disposition})


def _in_turns(items: Iterable[T]) -> Iterator[T]:
    """The items, with a pause for the other rooms whenever working on them has held the loop for long."""
    began = perf_counter()
    for item in items:
        yield item
        if perf_counter() - began > _TURN_SECONDS:
            # Not zero, which would run what is ready but not look at the sockets.
            gevent.sleep(0.0001)
            began = perf_counter()


def _commitments(export: Export) -> dict[str, list[dict[str, str]]]:
    """Each hash that a card has published, with its author. `tablehost verify` holds the entries to these."""
    found: dict[str, dict[str, dict[str, str]]] = {}
    for card in (*(line["card"] for line in export["stream"] if "card" in line), *export["cards"]):
        for entry in card["entries"] if card["kind"] == "deposit" and "entries" in card else ():
            published = {key: entry[key] for key in ("seat", "hash") if key in entry}
            found.setdefault(card["handle"], {}).setdefault(entry["hash"], published)
    return {handle: list(entries.values()) for handle, entries in found.items()}


def _rows(export: Export) -> Iterator[Row]:
    names = {seat["id"]: seat["name"] for seat in (*export["former"], *export["seats"])}

    def to(part: dict[str, Any]) -> str:
        audience = part.get("audience")
        return audience.get("label") or ", ".join(names[s] for s in audience["seats"]) if audience else ""

    recorded = set()
    for line in _in_turns(export["stream"]):
        time = strftime("%Y-%m-%d %H:%M:%S", gmtime(line["at"]))
        card = line.get("card")
        if card:
            recorded.add((card["handle"], card["state"]))
        text = _card_text(card, names) if card else line.get("text", "")
        reactions = "; ".join(
            f"{emoji} {', '.join(names[seat] for seat in seats)}"
            for emoji, seats in line.get("reactions", {}).items()
        )
        yield time, line["kind"], names.get(line.get("seat"), ""), to(line), text, reactions
    for card in export["cards"]:
        if (card["handle"], card["state"]) not in recorded:
            yield "", "card", names.get(card["creator"], ""), to(card), _card_text(card, names), ""
    for seat, points in sorted(export["scores"].items(), key=lambda score: -score[1]):
        yield "", "score", names[seat], "", str(points), ""


def _card_text(card: dict[str, Any], names: dict[str, str]) -> str:
    words = names | card.get("labels", {})

    def spelled(value: object, key: str = "") -> str:
        # What someone wrote stays as written, even if it looks like a seat's id.
        if isinstance(value, str) and key in ("text", "question") and not card.get("options"):
            return value
        if isinstance(value, dict):
            return "(" + "; ".join(f"{spelled(k)}: {spelled(v, k)}" for k, v in value.items()) + ")"
        if isinstance(value, list):
            return ", ".join(map(spelled, value))
        return words.get(value, value) if isinstance(value, str) else json.dumps(value)

    fields = [
        f"{k}: {spelled(v, k)}" for k, v in card.items() if k not in _NOT_CONTENT and v not in (None, [], {})
    ]
    return "\n".join([f"{card['handle']} {card['title'] or ''}".strip(), *fields])


def _json(export: Export, lang: Lang) -> str:
    return msgspec.json.encode(export).decode()


def _csv(export: Export, lang: Lang) -> str:
    # The byte-order mark makes Excel read Chinese; the apostrophe stops it from running a cell as a formula.
    out = io.StringIO()
    out.write("\ufeff")
    rows = chain([[heading[lang] for heading in _HEADINGS]], _rows(export))
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(
        [_FORMULA.sub("'", cell) for cell in row] for row in rows
    )
    return out.getvalue()


def _markdown(export: Export, lang: Lang) -> str:
    def escaped(text: str) -> str:
        marked = _MARKUP.sub(r"\\\g<0>", text)
        return "  \n  ".join(part.strip() for part in marked.splitlines() if part.strip())

    lines = [f"# Tablehost {export['room']}", ""]
    scoring = False
    for time, kind, author, to, text, reactions in _rows(export):
        if kind == "score" and not scoring:
            scoring = True
            lines += ["", f"## {_SCORES[lang]}", ""]
        who = f"**{escaped(author)}**{' → ' + escaped(to) if to else ''}: " if author else ""
        lines.append(f"- {time}{' ' if time else ''}{who}{escaped(text)}")
        if reactions:
            lines.append(f"  - {escaped(reactions)}")
    return "\n".join(lines) + "\n"


_FORMATS: dict[str, tuple[Callable[[Export, Lang], str], str]] = {
    "json": (_json, "application/json"),
    "md": (_markdown, "text/markdown"),
    "csv": (_csv, "text/csv"),
}
