"""The parsers that Tablehost has of its own. Each takes any bytes, and gives a value or a named refusal."""

import base64
import copy
import io
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, PngImagePlugin

from tablehost import LANGS, BrokenCartridge, Refusal, Rehearsal, limits
from tablehost.plugins import typed
from tablehost.room import codec
from tablehost.web.wire import read_json
from tablehost_cartridges.word_file import read_words
from tablehost_instruments.roll.dice import read_dice
from tablehost_personas import character_card
from tests.support.cartridges import REGISTRY, read, written

ARMS = {
    "vote": {"options": ["Tea", "Rum"], "seconds": 60},
    "deposit": {"question": "Why?", "anon": True},
    "roll": {"dice": "2d6+1", "who": ["s1", "s2"]},
    "spinner": {"options": "Tea, Rum"},
    "deal": {"deck": "wolf x1, villager x2"},
    "board": {"columns": "A, B", "rows": [["Ann", 3]], "counters": {"Red": 1}},
    "clock": {"seconds": 60},
    "pad": {"text": "Notes"},
}


class Target(NamedTuple):
    parse: Callable[[bytes], object]
    seeds: Callable[[], list[bytes]]
    longest: int
    """The most bytes to try."""

    def refusal(self, data):
        """None for a value. Anything but a value or a refusal that can be sent to the user raises."""
        try:
            self.parse(data)
        except Refusal as refusal:
            code, causes = refusal.code, [refusal.message[lang] for lang in LANGS]
        except BrokenCartridge as broken:
            code, causes = "broken_cartridge", [fault.cause for fault in broken.faults]
        else:
            return None
        assert causes
        assert all(cause.encode() for cause in causes)
        return code


@cache
def _rooms():
    """One with every instrument on its table, and one in a game's lobby."""
    table, lobby = (Rehearsal(REGISTRY, ["Ann", "Bo", "Cy"]) for _ in range(2))
    table.send("s1", {"do": "say", "text": "Hello"})
    for kind, knobs in ARMS.items():
        answer = table.send("s1", {"do": "arm", "kind": kind, "knobs": knobs})
        assert answer.ok, answer
    assert lobby.send("s1", {"do": "load", "cartridge": "undercover"}).ok
    return table, lobby, Rehearsal(REGISTRY, ["Ann", "Bo", "Cy"])


def _move(data):
    move = read_json(data)
    for room in map(copy.copy, _rooms()):
        room.history = []
        answer = room.send("s1", move)
        codec.store(answer)
        if answer.ok:
            codec.store(room.history)
            room.restart()
            codec.to_json(room.view("s1"), "zh")


def _moves():
    def blanks(form, value):
        return dict.fromkeys(form.model_fields, value)

    moves = [{"do": "arm", "kind": kind, "title": "T", "knobs": knobs} for kind, knobs in ARMS.items()]
    for kind, knobs in ARMS.items():
        fields = REGISTRY.instruments[kind].knobs.model_fields
        moves += [{"do": "arm", "kind": kind, "knobs": knobs | {name: True}} for name in fields]
    for request in _rooms()[0].requests("s1"):
        moves.append(request.move | {field.name: "Tea" for field in request.fields})
    moves += [{"do": do, **blanks(form, "s2")} for do, form in REGISTRY.moves.items()]
    moves += [
        {"do": "say", "text": "Hi @Bo", "to": ["s2"], "about": "vote#1"},
        {"do": "breakout", "groups": [["s1", "s2"]]},
        {"do": "load", "cartridge": "werewolf", "dials": {"wolves": 1}},
        {"do": "words", "text": "tea, rum"},
        {"do": "adopt", "id": "a", "name": "Kit", "character": "Dry.", "tags": ["a"]},
    ]
    return [json.dumps(move).encode() for move in moves]


def _text(data):
    return data.decode(errors="replace")


def _dice(data):
    dice = read_dice(_text(data))
    assert read_dice(str(dice)) == dice


def _lists(data):
    for split in (typed.split_deck, typed.split_rows):
        with suppress(Refusal):
            split(_text(data), "list")
    assert all(typed.split_items(_text(data), "list"))


def _words(data):
    for width in (1, 3):
        with suppress(Refusal):
            read_words(_text(data), width)
    entries, _ = read_words(_text(data), 2, ["spy"])
    assert {len(entry) for entry in entries} == {2}


def _cartridge(data):
    cartridge = read(_text(data))
    codec.store([cartridge.source, *(text for _, text in cartridge.texts())])


def _step(data):
    """One step in a sound cartridge, so that most inputs get past the YAML to its expressions and knobs."""
    _cartridge(written(_text(data)).encode())


def _cartridges():
    return [path.read_bytes() for path in sorted((Path(__file__).parents[1] / "cartridges").glob("*.yaml"))]


def _card(data):
    persona = character_card.read(data)
    assert character_card.read(character_card.write(persona, "en")).name == persona.name


def _cards():
    fields = {"name": "Kit", "description": "{{char}} greets {{user}} {{random:a,b}}", "personality": "Dry"}
    card = json.dumps({"spec": "chara_card_v3", "data": fields | {"nickname": "K", "tags": ["a"]}}).encode()
    seeds = [card, json.dumps(fields).encode()]
    for add in (PngImagePlugin.PngInfo.add_text, PngImagePlugin.PngInfo.add_itxt):
        for packed in (False, True):
            add(info := PngImagePlugin.PngInfo(), "chara", base64.b64encode(card).decode(), zip=packed)
            Image.new("1", (1, 1)).save(file := io.BytesIO(), "PNG", pnginfo=info)
            seeds.append(file.getvalue())
    return seeds


def _typed(*texts):
    return lambda: [text.encode() for text in texts]


TARGETS = {
    "moves": Target(_move, _moves, limits.FRAME.most),
    "dice": Target(_dice, _typed("2d6+1", "ｄ%", "3 d 20 − 4"), limits.ITEM.most),
    "lists": Target(
        _lists,
        _typed("1. tea\n2. rum", "狼人×2、村民3张", "| a | b |\n|---|---|\n| 1 | 2 |", '2x a, "b, c" (x3)'),
        limits.FRAME.most,
    ),
    "words": Target(
        _words,
        _typed('Word 1,Word 2\r\ntea,"rum\nhot"', "1. 牛奶、豆浆\n2. 猫 - 狗", "a, b; c, d", "1\ttea\trum"),
        limits.FRAME.most,
    ),
    "cartridges": Target(_cartridge, _cartridges, 8_000),
    "steps": Target(
        _step,
        _typed(
            'tell: "{ranked(score)[0]} has {count([p for p in living if score[p] > 1])}"',
            '{"set": {"shown": "players[:1]"}, "if": "round % 2 == 1"}',
            '{"vote": {"options": "living", "seconds": 30}, "as": "v"}',
            '{"roll": {"dice": "2d6"}, "title": {"en": "Go", "zh": "掷"}}',
            '{"deal": {"deck": ["red", "blue"], "who": "living"}}',
            '{"wait": "spoken", "by": "living", "seconds": 5}',
        ),
        8_000,
    ),
    "cards": Target(_card, _cards, limits.FRAME.most),
}
