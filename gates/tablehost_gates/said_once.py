"""The said-once gate: a model is told each rule, and is told it once."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from tablehost import LANGS, Case, Field, Finding, Gate, Lang, Registry, Text, fields_of
from tablehost_gates.request_cases import asking, rewording
from tablehost_gates.survey import Asked, descriptions, parts, survey

_PIECE = re.compile(r"((?:[^.!?。！？\n\"·:;：；]|\.(?=[a-z0-9]))+)([.!?。！？]?)")
_CARD = re.compile(r'^\{"handle": .*', re.MULTILINE)
_SHORTEST = 20
"""In UTF-8 bytes. Anything shorter is a label or a name, which may well come twice."""
# How to type a list into a box, which is no rule for a model: it gives an array.
_TYPING = re.compile(r"\ba line\b|每行|\|")


def _said_once(registry: Registry, project: Path) -> Iterator[Finding]:
    requests = survey(registry)
    first: dict[str, Asked] = {}
    for asked in requests:
        for sentence in _repeated(asked):
            first.setdefault(sentence, asked)
    for sentence, asked in first.items():
        yield Finding(
            asked.place, f"“{sentence}” is said twice", "Keep it in one place, and delete the other."
        )
    for lang in LANGS if requests else ():
        told = "\n".join(dict.fromkeys(_words(asked) for asked in requests if asked.lang == lang))
        for place, texts in _declared(registry, lang):
            yield from _homeless(f"{place} ({lang})", texts, told)
    for (owed, lang), calls in groupby(requests, lambda asked: (asked.owed, asked.lang)):
        if owed:
            turn = list(calls)
            rules = [*([owed.directive[lang]] if owed.directive else []), *_hints(owed.fields, lang)]
            yield from _homeless(turn[0].place, rules, "\n".join(map(_words, turn)))


def _words(asked: Asked) -> str:
    """A request, less the records of the room's lines and cards, and the values that a form must repeat."""
    text = "\n".join(message["content"] for message in asked.whole.messages).replace(asked.history, "")
    text = _CARD.sub("", text)
    for value in {value for part in parts(asked.whole.schema) for value in part.get("enum", ())}:
        text = text.replace(json.dumps(value, ensure_ascii=False), "\n")
    return "\n".join((text.replace("\\n", "\n"), *descriptions(asked.whole.schema)))


def _pieces(text: str) -> list[tuple[str, str]]:
    """Each run of words between two stops, with the mark that ends it if it is a sentence."""
    found = ((words.strip(" -"), end) for words, end in _PIECE.findall(text))
    return [(words, end) for words, end in found if len(words.encode()) >= _SHORTEST]


def _repeated(asked: Asked) -> list[str]:
    pieces = _pieces(_words(asked))
    sentences = {words for words, end in pieces if end}
    sentences |= {words for text in descriptions(asked.whole.schema) for words, _ in _pieces(text)}
    return [
        words for words, n in Counter(words for words, _ in pieces).items() if n > 1 and words in sentences
    ]


def _declared(registry: Registry, lang: Lang) -> Iterator[tuple[str, list[str]]]:
    for kind, instrument in registry.instruments.items():
        texts = (instrument.summary, instrument.use, *(clause.text for clause in instrument.contract))
        rules = [text[lang] for text in (*texts, *instrument.neighbours.values()) if text]
        yield f"instrument `{kind}`", [*rules, *_hints(fields_of(instrument.knobs), lang)]
    for game in registry.cartridges.values():
        yield f"cartridge `{game.id}`", [game.summary[lang], game.rules[lang], *_hints(game.dials, lang)]


def _hints(fields: Iterable[Field], lang: Lang) -> Iterator[str]:
    for field in fields:
        yield field.label[lang]
        for words, _ in _pieces(field.hint[lang] if field.hint else ""):
            if not (field.kind in ("list", "grid") and _TYPING.search(words)):
                yield words


def _homeless(place: str, texts: Iterable[str], told: str) -> Iterator[Finding]:
    for words in dict.fromkeys(words for text in texts for words, _ in _pieces(text)):
        if words not in told:
            yield Finding(place, f"“{words}” reaches no model", "Put it in the prompt or in the schema.")


def _cases() -> list[Case]:
    rule, other = "Judge the mood of the room.", "请判断房间里现在的气氛。"
    return [
        asking(
            "twice in a prompt",
            "“Judge the mood of the room” is said twice",
            Text(f"{rule} Be brief. {rule}", other),
        ),
        asking("twice in Chinese alone", "“请判断房间里现在的气氛” is said twice", Text(rule, other * 2)),
        asking(
            "in the prompt and the schema",
            "“Judge the mood of the room” is said twice",
            Text(rule, other),
            rule,
        ),
        rewording("a rule that was dropped", "reaches no model", " the ", " "),
        asking("in the schema alone", None, Text("Be brief. Be brief.", other), rule),
    ]


SAID_ONCE = Gate(
    "said-once",
    Text(
        "No sentence appears twice in one model request, and every declared rule reaches a model.",
        "同一个模型请求里没有重复的句子，声明的每条规则都会传给模型。",
    ),
    _said_once,
    _cases,
)
