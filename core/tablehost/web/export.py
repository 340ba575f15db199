"""A room as a file, holding exactly what the asker's view and history hold."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Any

import gevent
from flask import Response

from tablehost.live.room import LiveRoom
from tablehost.refusal import Refusal
from tablehost.room.codec import plain
from tablehost.room.view import ROOM_FIELDS
from tablehost.text import Lang, Text, listed

Export = dict[str, Any]
Row = tuple[str, str, str, str, str, str]

_HEADINGS = (
    Text("Time (UTC)", "时间（UTC）"),
    Text("Kind", "类型"),
    Text("From", "来自"),
    Text("To", "发给"),
    Text("Text", "内容"),
    Text("Reactions", "回应"),
)
_NOT_CONTENT = ROOM_FIELDS - {"state", "unavailable"}


def response(room: LiveRoom, seat: str, form: str, lang: Lang) -> Response:
    if form not in _FORMATS:
        message = Text("`format` is one of: {known}.", "`format` 应为以下之一：{known}。")
        raise Refusal("bad_value", message.format(known=listed(_FORMATS)), "format")
    export: Export = plain(room.view(seat), lang)
    pages = []
    for page in room.history(seat):
        pages.append(plain(page, lang))
        gevent.sleep(0.001)
    export["stream"] = [line for page in reversed(pages) for line in page]
    write, media = _FORMATS[form]
    disposition = f'attachment; filename="tablehost-{room.id}.{form}"'
    return Response(write(export, lang), mimetype=media, headers={"Content-Disposition": disposition})


def _rows(export: Export) -> Iterator[Row]:
    names = {seat["id"]: seat["name"] for seat in (*export["former"], *export["seats"])}

    def to(part: dict[str, Any]) -> str:
        audience = part.get("audience")
        return audience.get("label") or ", ".join(names[s] for s in audience["seats"]) if audience else ""

    recorded = set()
    for line in export["stream"]:
        time = datetime.fromtimestamp(line["at"], UTC).strftime("%Y-%m-%d %H:%M:%S")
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


def _card_text(card: dict[str, Any], names: dict[str, str]) -> str:
    words = names | card.get("labels", {})

    def spelled(value: object) -> str:
        if isinstance(value, dict):
            return "(" + "; ".join(f"{spelled(k)}: {spelled(v)}" for k, v in value.items()) + ")"
        if isinstance(value, list):
            return ", ".join(map(spelled, value))
        return words.get(value, value) if isinstance(value, str) else json.dumps(value)

    fields = [
        f"{k}: {spelled(v)}" for k, v in card.items() if k not in _NOT_CONTENT and v not in (None, [], {})
    ]
    return "\n".join([f"{card['handle']} {card['title'] or ''}".strip(), *fields])


def _json(export: Export, lang: Lang) -> str:
    return json.dumps(export, ensure_ascii=False)


def _csv(export: Export, lang: Lang) -> str:
    # The byte-order mark makes Excel read Chinese; the apostrophe stops it from running a cell as a formula.
    out = io.StringIO()
    out.write("\ufeff")
    rows = [[heading[lang] for heading in _HEADINGS], *_rows(export)]
    csv.writer(out).writerows(
        [re.sub(r"^(?=\s*[=+\-@＝＋－＠]|[\t\r])", "'", cell) for cell in row] for row in rows
    )
    return out.getvalue()


def _markdown(export: Export, lang: Lang) -> str:
    def escaped(text: str) -> str:
        marked = re.sub(r"[\\`*_{}\[\]<>#+\-=!|~&$]|(?<=\d)[.)]", r"\\\g<0>", text)
        return "  \n  ".join(part.strip() for part in marked.splitlines() if part.strip())

    lines = [f"# Tablehost {export['room']}", ""]
    for time, _, author, to, text, reactions in _rows(export):
        who = f"**{escaped(author)}**{' → ' + escaped(to) if to else ''}: " if author else ""
        lines.append(f"- {time} {who}{escaped(text)}")
        if reactions:
            lines.append(f"  - {escaped(reactions)}")
    return "\n".join(lines) + "\n"


_FORMATS: dict[str, tuple[Callable[[Export, Lang], str], str]] = {
    "json": (_json, "application/json"),
    "md": (_markdown, "text/markdown"),
    "csv": (_csv, "text/csv"),
}
