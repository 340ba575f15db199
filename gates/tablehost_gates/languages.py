"""The languages gate. Whatever gives both languages for one text must give them for all."""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tablehost import Case, Finding, Gate, Knobs, Registry, Text
from tablehost_gates.declared import declared_in, texts
from tablehost_gates.sources import packages, written_in
from tablehost_gates.specimens import both, cartridge, instrument, package

Row = tuple[str, str, str]
"""A text's place, its English and its Chinese."""

_HAN = re.compile(r"[\u3400-\u9fff]")
_BLANK = re.compile(r"(?<!\{)\{([^{}]*)\}")
_FORMAT = re.compile(r"^(\w+)[:!][^\s=]*$")
_CODE = re.compile(r"`[^`]*`")
_WORDS = re.compile(r"[a-z]{2}|[A-Z][a-z]|[\u3400-\u9fff]")
_HANDLE = re.compile(r"[a-z][a-z0-9_]*#(?:\d+|\{)")
_TRANSLATED = re.compile(r"[\u3400-\u9fff]+[#＃]\d+|`[\u3400-\u9fff]+`")


def _run(registry: Registry, project: Path) -> Iterator[Finding]:
    seen: set[Text] = set()
    for each in packages(registry, project):
        rows = [(text.place, text.en, text.zh) for text in written_in(each, project)]
        yield from _group(rows, set())
        seen |= {Text(en, zh) for _, en, zh in rows}
    groups = [(place, list(texts(each))) for each, place in declared_in(registry, project).places.items()]
    for key, persona in registry.personas.items():
        parts = [(f"`{part}`", getattr(persona, part)) for part in ("summary", "character", "manner")]
        groups.append((f"plugin {registry.origins['personas', key]}, persona `{key}`", parts))
    for place, parts in groups:
        # A Text stands one language in for the other, so the same words twice mean that one is missing.
        rows = [(f"{place}, {part}", text.en, "" if text.en == text.zh else text.zh) for part, text in parts]
        yield from _group(rows, seen)


def _group(rows: Sequence[Row], seen: set[Text]) -> Iterator[Finding]:
    """Texts in `seen` were judged where they are written."""
    bilingual = any(en and zh and en != zh for _, en, zh in rows)
    for place, en, zh in rows:
        if Text(en, zh) in seen:
            continue
        if en and zh:
            yield from _agreement(place, en, zh)
        elif bilingual and _WORDS.search(_CODE.sub("", _BLANK.sub("", en or zh))):
            missing = "English" if _HAN.search(en or zh) else "Chinese"
            yield Finding(place, f"“{(en or zh)[:60]}” has no {missing}", f"Add the {missing} text.")


def _agreement(place: str, en: str, zh: str) -> Iterator[Finding]:
    for language, one, other in (("English", en, zh), ("Chinese", zh, en)):
        for name in sorted(_values(one, tests=False) - _values(other, tests=True)):
            yield Finding(place, f"{{{name}}} is only in the {language}", "Show the same values in both.")
    fix = "Write handles and identifiers the same in both languages."
    lost = [handle for handle in _HANDLE.findall(en) if handle not in zh]
    for handle in lost:
        yield Finding(place, f"the handle `{handle}` is not in the Chinese", fix)
    for word in () if lost else _TRANSLATED.findall("".join(_CODE.findall(zh)) + _CODE.sub(" ", zh)):
        if word not in en:
            yield Finding(place, f"“{word}” is a translated handle or identifier", fix)


def _values(text: str, *, tests: bool) -> set[str]:
    """The names in a text's blanks. English alone may need `tests`, as for a plural."""
    found: set[str] = set()
    for blank in _BLANK.findall(text):
        source = _FORMAT.sub(r"\1", blank.strip())
        try:
            found |= _names(ast.parse(source, mode="eval"), tests)
        except SyntaxError:
            found.add(source)
    return found


def _names(node: ast.AST, tests: bool) -> set[str]:
    parts: list[ast.AST] = list(ast.iter_child_nodes(node))
    match node:
        case ast.Name() | ast.Attribute(value=ast.Name()):
            return {ast.unparse(node)}
        case ast.IfExp() if not tests:
            parts = [node.body, node.orelse]
        case ast.Call():
            parts = [*node.args]
    return {name for part in parts for name in _names(part, tests)}


def _cases() -> Iterator[Case]:
    class Unlabelled(Knobs):
        loudness: int = 1

    sound = 'NAME = Text("Gong", "锣")\n'
    yield package(
        "code in one language", "__init__.py:2: “Too loud” has no Chinese", sound + 'Text("Too loud")'
    )
    yield package("a template", "card.html:1: “太响” has no English", sound, '{{ t("太响") }}')
    yield package("a lost blank", "{n} is only in the English", card='{{ t("{n} left", "还剩 {m}", n=1) }}')
    yield package("a translated handle", "the handle `vote#3` is not", 'Text("Close vote#3", "结束投票#3")')
    yield package("a translated name", "“`关闭`” is a translated", 'Text("Use `close`", "用 `关闭`")')
    yield instrument("a knob with no label", "knob `loudness`: “loudness” has no Chinese", Unlabelled)
    yield instrument("a summary", "`summary`: “Hit it.” has no Chinese", summary=both("Hit it."))
    yield cartridge("a verdict", "`endings.done.verdict`: “Cheers.” has no Chinese", ", zh: 干杯。", "")
    yield cartridge("a cartridge's blank", "{living} is only in the English", "{living}，", "")
    yield package("English alone", None, 'Text("Gong")\nLabel("Strokes")', '{{ t("Strike") }}')
    yield package("Chinese alone", None, 'Text(zh="锣")', '{{ t("敲") }}')
    yield package("no words to translate", None, sound + 'Text("{a} · {b}")\nText("{n:,} up", "加 {n}")')
    yield instrument("an instrument in both", None)
    yield cartridge("a cartridge in both", None)
    yield cartridge("an English plural", None, "Hello,", "Hello, {'friends' if count(living) > 1 else 'you'}")


LANGUAGES = Gate(
    "languages",
    Text(
        "A plugin or cartridge that gives both languages gives them for every text. Their placeholders "
        "agree, and no handle is translated.",
        "提供两种语言的插件或卡带，每段文字都两种语言齐全；占位符一致，卡片编号不被翻译。",
    ),
    _run,
    _cases,
)
