"""Character Cards (V2 and V3, and the bare V1 inside them), as PNG or JSON.

Only what describes the character is taken. A card's system prompts, greetings, example speech, scenario and
lorebook are written to steer a private chat, and here they would be a stranger's orders to a whole room.
"""

import base64
import hashlib
import io
import json
import re
import struct
import unicodedata
from typing import Any

from PIL.PngImagePlugin import PngStream

from tablehost import Lang, Persona, Refusal, Text, folded, limits

_TAGS = 24
_SUMMARY = "tablehost/summary"

_PNG = b"\x89PNG\r\n\x1a\n"
_V1_FIELDS = {"personality", "scenario", "first_mes", "mes_example"}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_HAN = re.compile("[\u4e00-\u9fff]")
_CHAR = re.compile(r"\{\{ *char *\}\}|<char>|<bot>", re.IGNORECASE)
_USER = re.compile(r"\{\{ *user *\}\}|<user>", re.IGNORECASE)
_MACRO = re.compile(r"\{\{(//|(?:comment|hidden_key|random|pick|roll|reverse)::?)([^{}]*)\}\}", re.IGNORECASE)
_LISTENER = Text("the other person", "对方")

_NOT_A_CARD = Text(
    "This is not a character card. Choose a Character Card V2 or V3 saved as PNG or JSON.",
    "这不是角色卡。请选择 PNG 或 JSON 格式的 Character Card V2 或 V3 文件。",
)
_ARCHIVE = Text(
    "This is a ZIP or CHARX archive. Unzip it and choose the card inside (card.json in a CHARX).",
    "这是 ZIP 或 CHARX 压缩包。请先解压，再选择里面的角色卡（CHARX 里是 card.json）。",
)
_ONLY_A_PICTURE = Text(
    "This picture has no character card in it. Chat apps and editors strip it out: use the original PNG.",
    "这张图片里没有角色卡数据。聊天软件和修图工具会把它去掉，请使用原始的 PNG 文件。",
)
_BROKEN_PNG = Text(
    "This PNG is cut short or damaged. Download the card again.",
    "这个 PNG 文件不完整或已损坏，请重新下载角色卡。",
)
_BROKEN_CHUNK = Text(
    "The card inside this PNG is damaged: it is not valid Base64. Export it again.",
    "这个 PNG 里的角色卡数据已损坏，不是有效的 Base64。请重新导出。",
)
_BROKEN_JSON = Text(
    "The card's JSON is broken at line {line}, column {column}. Mend it there, or export the card again.",
    "角色卡的 JSON 在第 {line} 行第 {column} 列有错。请改正，或重新导出角色卡。",
)
_NOT_UTF8 = Text(
    "The card is not UTF-8 text. Save it as UTF-8.", "角色卡不是 UTF-8 文本，请另存为 UTF-8 编码。"
)
_OUTLANDISH = Text(
    "The card's JSON is nested too deeply, or has a number too long to read.",
    "角色卡的 JSON 嵌套太深，或含有过长的数字。",
)
_NOT_TEXT = Text("The card's “{field}” must be text.", "角色卡的“{field}”必须是文字。")
_NO_NAME = Text("This card has no name. Give the character one.", "这张角色卡没有名字，请给角色起一个。")
_LONG_NAME = Text(
    "A name can have at most {most} characters. Give the character a shorter one.",
    "名字最多 {most} 个字，请给角色起个短一点的。",
)


def read(data: bytes, name: str | None = None) -> Persona:
    """The persona on a card, called `name` if one is given. Raises Refusal."""
    limits.CHARACTER_CARD.check(len(data), "file")
    card = _fields(_embedded(data) if data.startswith(_PNG) else data)
    called = _name(card, name)
    # `{{char}}` prefers the nickname, but whoever renames a character means it throughout.
    alias = called if name and name.strip() else _line(_text(card, "nickname"))[: limits.NAME.most] or called
    character = _prose(card, "description", alias)
    manner = _prose(card, "personality", alias)
    # A summary reaches prompts, which the specification forbids of `creator_notes`.
    extensions = card.get("extensions")
    summary = _brief(extensions.get(_SUMMARY), alias) if isinstance(extensions, dict) else ""
    credit = _brief(card.get("creator"), alias)
    # Not of the description, so that a card brought again after an edit replaces its earlier self.
    digest = hashlib.sha256(json.dumps([called, credit]).encode()).hexdigest()
    return Persona(
        id=f"card-{digest[:12]}",
        name=Text(called),
        character=Text(character or manner or called),
        manner=Text(manner),
        summary=Text(summary or _brief(character or manner, alias)),
        credit=credit,
        tags=_tags(card.get("tags")),
    )


def write(persona: Persona, lang: Lang) -> bytes:
    """A V2 card in JSON, which readers of V3 take too."""
    unused = ["scenario", "first_mes", "mes_example", "system_prompt", "post_history_instructions"]
    fields = {
        "name": persona.name[lang],
        "description": persona.character[lang],
        "personality": persona.manner[lang],
        "creator_notes": persona.summary[lang],
        "creator": persona.credit,
        "tags": persona.tags,
        **dict.fromkeys([*unused, "character_version"], ""),
        "alternate_greetings": [],
        "extensions": {_SUMMARY: persona.summary[lang]},
    }
    card = {"spec": "chara_card_v2", "spec_version": "2.0", "data": fields}
    return json.dumps(card, ensure_ascii=False, indent=2).encode()


def _broken(cause: Text) -> Refusal:
    return Refusal("bad_card", cause, "file")


def _embedded(data: bytes) -> bytes:
    """Walk the chunks: `Image.open` would have to decode every pixel to reach text that follows them."""
    file = io.BytesIO(data)
    file.seek(len(_PNG))
    png = PngStream(file)
    found: dict[str, str] = {}
    for _ in range(limits.PNG_CHUNKS.most):
        try:
            kind, start, length = png.read()
            if kind == b"IEND":
                break
            # Some cards carry whole pictures in other text chunks, so look at the keyword before reading on.
            keyword = data[start : start + 6].partition(b"\0")[0].lower().decode("latin-1")
            if kind in (b"tEXt", b"zTXt", b"iTXt") and keyword in ("chara", "ccv3") and keyword not in found:
                png.crc(kind, png.call(kind, start, length))
                found[keyword] = png.im_text.popitem()[1]
            file.seek(start + length + 4)
        except (OSError, SyntaxError, ValueError, KeyError, struct.error):
            raise _broken(_BROKEN_PNG) from None
    else:
        raise limits.PNG_CHUNKS.refusal(field="file")
    if not (text := found.get("ccv3") or found.get("chara")):
        raise _broken(_ONLY_A_PICTURE)
    try:
        # Surplus padding is ignored, and some writers leave theirs off.
        return base64.b64decode(text + "==")
    except ValueError:
        raise _broken(_BROKEN_CHUNK) from None


def _fields(source: bytes) -> dict[str, Any]:
    if source.startswith(b"PK\x03\x04"):
        raise _broken(_ARCHIVE)
    if source.startswith((b"\xff\xd8\xff", b"RIFF", b"GIF8")):
        raise _broken(_ONLY_A_PICTURE)
    limits.JSON_MARKS.check(sum(map(source.count, b",[{")), "file")
    try:
        card = json.loads(source, strict=False)
    except json.JSONDecodeError as error:
        where = _BROKEN_JSON.format(line=error.lineno, column=error.colno)
        raise _broken(
            where if error.doc.lstrip().startswith("{") or '"name"' in error.doc else _NOT_A_CARD
        ) from None
    except UnicodeDecodeError:
        raise _broken(_NOT_UTF8 if source.lstrip().startswith(b"{") else _NOT_A_CARD) from None
    except (RecursionError, ValueError):
        raise _broken(_OUTLANDISH) from None
    match card:
        case {"spec": str(spec), "data": dict(fields)} if spec.strip().lower().startswith("chara_card"):
            return fields
        case {"data": dict(fields)} if fields.keys() & _V1_FIELDS:
            return fields
        case {"name": _} if card.keys() & _V1_FIELDS:
            return dict(card)
    raise _broken(_NOT_A_CARD)


def _name(card: dict[str, Any], given: str | None) -> str:
    own = (str(card[key]) for key in ("name", "nickname") if type(card.get(key)) in (str, int))
    names = [chosen] if (chosen := _line(given or "")) else list(filter(None, map(_line, own)))
    for name in names:
        if len(name) <= limits.NAME.most:
            return name
    raise Refusal("name_needed", _LONG_NAME.format(most=limits.NAME.most) if names else _NO_NAME, "name")


def _text(card: dict[str, Any], field: str) -> str:
    value = card.get(field) or ""
    if not isinstance(value, str):
        raise _broken(_NOT_TEXT.format(field=field))
    return value


def _prose(card: dict[str, Any], field: str, alias: str) -> str:
    text = _text(card, field).replace("\r\n", "\n").replace("\r", "\n").strip()
    limits.CHARACTER.check(len(text), "file")
    text = _expanded(_clean(text), alias).strip()
    limits.CHARACTER.check(len(text), "file")
    return text


def _expanded(text: str, alias: str) -> str:
    listener = _LISTENER["zh" if len(_HAN.findall(text)) * 10 > len(text) else "en"]
    return _MACRO.sub(_settled, _CHAR.sub(lambda _: alias, _USER.sub(listener, text)))


def _settled(macro: re.Match[str]) -> str:
    """A persona is read once, so a macro that asks for chance takes its first outcome."""
    match macro[1].rstrip(":").lower():
        case "random" | "pick":
            return re.split(r"(?<!\\),|::", macro[2])[0].replace("\\,", ",").strip()
        case "roll":
            return "1"
        case "reverse":
            return macro[2][::-1]
    return ""


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))


def _line(text: str) -> str:
    line = " ".join(_clean(text[: limits.LINE.most]).split())
    return line if folded(line) else ""


def _brief(value: object, alias: str) -> str:
    """A label for lists. It is never worth refusing a card over."""
    line = _line(_expanded(_line(value), alias)) if isinstance(value, str) else ""
    return line if len(line) <= limits.ITEM.most else line[: limits.ITEM.most - 1].rstrip() + "…"


def _tags(value: object) -> tuple[str, ...]:
    listed = re.split("[,，、]", _line(value)) if isinstance(value, str) else value
    tags = (
        (_line(tag) for tag in listed[: limits.ITEMS.most] if isinstance(tag, str))
        if isinstance(listed, list)
        else ()
    )
    return tuple(dict.fromkeys(tag for tag in tags if 0 < len(tag) <= limits.NAME.most))[:_TAGS]
