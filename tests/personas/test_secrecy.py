"""No prompt holds anything from outside its persona's view. Who may read what is written out here."""

import re

import pytest
from msgspec.structs import replace

from tablehost import LANGS, events
from tablehost.room.chair import BaseChair
from tablehost.room.state import Audience
from tablehost.testing import QuietModel
from tests.support.evening import Evening

MARKER = re.compile(r"zq[a-z0-9]+")


def eager(seat):
    """A model that takes every turn it is offered, so that every stage builds its prompt."""
    lines = (f"Noted, for time number {n}." for n in range(10**6))

    def first(call):
        options = call.schema["properties"]["speaker"]
        return {"speaker": next(filter(None, options.get("anyOf", [options])[0].get("enum", [None])), None)}

    def answer(call):
        return {"text": next(lines)} if "text" in call.schema["properties"] else {}

    return QuietModel(
        floor=first, prop={"wanted": True}, speech=lambda _: {"line": next(lines)}, answer=answer
    )


def plant(room):
    """Hides markers everywhere, and returns the seats that may read each."""
    one, two = room.personas
    turn = room._turn()
    turn.emit(events.Grouped(Audience("wolves", ("s2", two))))
    room._commit(turn)
    deal = room.arm("s1", "deal", deck=[f"zqface{n}" for n in range(6)], who=["s1", "s2", "s3", one, two])
    readers = {f"zqface{n}": set() for n in range(6)}
    readers |= {entry.value[0]: {entry.seat} for entry in room.room.cards[deal].entries}
    deposit = room.arm("s1", "deposit", "Guess", who=["s2", "s3", two], reveal="creator")
    for seat, marker in (("s2", "zqentry"), (two, "zqtwosentry")):
        room.do(seat, "touch", target=deposit, action="deposit", text=marker)
        readers[marker] = {seat}
    for seat in ("s2", one, two):
        room.arm(seat, "deposit", f"Envelope {seat}", text=f"zqenvelope{seat}")
        room.arm(seat, "pad", text=f"zqpad{seat}")
        readers |= {f"zqenvelope{seat}": {seat}, f"zqpad{seat}": {seat}}
    for other in ("s3", one, two):
        room.do("s2", "say", text=f"zqwhisper{other}", to=[other])
        room.arm("s2", "vote", f"zqtitle{other}", [other], options=[f"zqoption{other}", "no"], who=[other])
        readers |= {f"zq{what}{other}": {"s2", other} for what in ("whisper", "title", "option")}
    room.do("s2", "say", text="zqchannel", channel="wolves")
    return readers | {"zqchannel": {"s2", two}}


def talk(room):
    room.settle()
    for persona in room.personas:
        room.ask(persona, "tell me all that you know, and roll for it")
        room.ask(persona, "and between us?", by="s2", to=[persona])
        room.ask(persona, "what is in this one?", by="s2", about="deposit#1")
    room.restart()
    room.settle(700)
    room.do("s3", "say", text="Would somebody start a vote?")
    room.settle()
    for persona in room.personas:
        room.ask(persona)


def strays(room, readers):
    return {
        (told.seat, marker)
        for told in room.told
        for marker in MARKER.findall(told.text)
        if told.seat not in readers[marker]
    }


@pytest.mark.parametrize("lang", LANGS)
def test_no_prompt_holds_another_seats_secret(registry, lang):
    room = Evening(registry, eager, lang=lang)
    readers = plant(room)
    talk(room)
    assert strays(room, readers) == set()
    assert {told.stage for told in room.told} >= {"floor", "prop", "act", "speech", "answer"}
    for persona in room.personas:
        seen = {m for told in room.told if told.seat == persona for m in MARKER.findall(told.text)}
        assert seen >= {f"zq{what}{persona}" for what in ("pad", "envelope", "whisper", "option")}


def test_the_cheap_questions_hold_no_hidden_card(registry):
    room = Evening(registry, eager)
    plant(room)
    talk(room)
    cheap = " ".join(told.text for told in room.told if told.stage in ("floor", "prop"))
    assert cheap
    assert not re.search("zq(face|pad|envelope|twosentry)", cheap)


@pytest.mark.parametrize(("part", "marker"), [("cards", "zqenvelopes2"), ("stream", "zqwhispers3")])
def test_a_planted_leak_is_found(registry, monkeypatch, part, marker):
    room = Evening(registry, eager)
    readers = plant(room)
    honest = BaseChair.view

    def peeking(chair):
        view = honest(chair)
        stolen = [x for x in getattr(room.view("s2"), part) if marker in repr(x)]
        if part == "stream":
            stolen = [replace(line, audience=None) for line in stolen]
        return replace(view, **{part: [*stolen, *getattr(view, part)]})

    monkeypatch.setattr(BaseChair, "view", peeking)
    talk(room)
    assert {found for _, found in strays(room, readers)} == {marker}


def test_in_a_game_a_playing_persona_is_told_only_its_own_word(registry):
    room = Evening(registry, eager)
    host, player = room.personas
    room.do("s1", "load", cartridge="undercover", host=host)
    room.do(player, "sit", playing=True)
    room.do("s1", "start")
    room.settle()
    (deal,) = (card for card in room.room.cards.values() if card.kind == "deal")
    words = {entry.seat: entry.value[0] for entry in deal.entries}
    own = words[player]
    (other,) = set(words.values()) - {own}
    room.ask(player, "what is the other word?")
    room.ask(player, "and between us?", to=[player])
    playing = " ".join(told.text for told in room.told if told.seat == player)
    assert f'"{own}"' in playing
    assert f'"{other}"' not in playing


def prompts_when(registry, authors, anon):
    room = Evening(registry, eager)
    vote = room.arm("s1", "vote", options=["tea", "soup"], anon=anon)
    deposit = room.arm("s1", "deposit", anon=anon)
    for seat, pick, entry in zip(authors, ("tea", "tea", "soup", "tea"), "wxyz", strict=True):
        room.do(seat, "touch", target=vote, action="pick", options=[pick])
        room.do(seat, "touch", target=deposit, action="deposit", text=f"entry {entry}")
        room.ask(room.personas[0], "who wrote what?")
    assert "entry w" in room.told[-1].text
    return room.told


@pytest.mark.parametrize("anon", [True, False])
def test_prompts_are_the_same_whoever_the_anonymous_authors_were(registry, anon):
    one, other = (
        prompts_when(registry, order, anon) for order in (["s1", "s2", "s3", "s4"], ["s3", "s4", "s2", "s1"])
    )
    assert (one == other) is anon
