"""The roll: dice that the server throws."""

from collections import Counter
from functools import partial
from random import Random
from typing import Annotated, Literal

import pydantic
from msgspec.structs import replace

from tablehost import (
    Action,
    Card,
    Change,
    Clause,
    Entry,
    Instrument,
    Item,
    Knobs,
    Label,
    Scene,
    Setup,
    Shown,
    Text,
    Value,
    Why,
    limits,
)
from tablehost.testing import Trial
from tablehost_instruments import throws
from tablehost_instruments.roll.dice import read_dice
from tablehost_instruments.throws import Throw

TieBreaks = tuple[dict[str, Throw], ...]


class RollKnobs(Knobs):
    dice: Annotated[
        Item,
        pydantic.Field(examples=["d20", "3d2-1"]),
        Label("Dice", "骰子", hint=Text("Such as d20 or 2d6+1.", "例如 d20，或 2d6+1（两颗六面骰再加 1）。")),
    ] = "1d6"
    who: throws.Who = None
    visibility: throws.Visibility = "open"
    readout: Annotated[
        Literal["sum", "faces"],
        Label(
            "Read out",
            "读数",
            rare=True,
            choices={"sum": Text("The total", "总点数"), "faces": Text("Each face", "每颗的点数")},
        ),
    ] = "sum"
    reroll_ties: Annotated[bool, Label("Break ties with more throws", "平局时自动加赛", rare=True)] = False

    @pydantic.field_validator("dice")
    @classmethod
    def _understood(cls, dice: str) -> str:
        return str(read_dice(dice))


class ThrowDice(Action):
    """Have the room throw your dice."""

    label = Text("Roll", "掷骰")


class Rolled(Value, frozen=True):
    faces: dict[str, tuple[int, ...]]
    totals: dict[str, int]
    order: tuple[str, ...]
    """Highest first, after any tie-breaks."""
    highest: tuple[str, ...]
    total: int
    """All the totals together."""


RollCard = Card[RollKnobs, TieBreaks, Throw]


def _true_dice(trial: Trial) -> bool:
    dice = read_dice(trial.knobs.dice)
    made = [throw for each in (throws.by_seat(trial.card), *trial.card.data) for throw in each.values()]
    return all(len(throw) == dice.count and all(1 <= face <= dice.sides for face in throw) for throw in made)


def _ties_broken_openly(trial: Trial) -> bool:
    card = trial.card
    if not (card.finished and card.knobs.reroll_ties):
        return not card.data
    return not _tied(card) or len(card.data) == limits.TIE_BREAKS.most


class Roll(Instrument[RollKnobs, TieBreaks, Throw]):
    id = "roll"
    name = Text("Roll", "掷骰")
    summary = Text("Throw dice, now or by handing them round.", "立即掷骰，或交给大家各掷一次。")
    use = Text(
        "For a number by chance: who goes first, or a test of luck.", "用于随机出点数：定先后、比运气。"
    )
    synonyms = ("dice", "骰子", "色子")
    neighbours = {
        "spinner": Text("A roll gives numbers; a spinner gives a name.", "掷骰得到点数；转盘得到选项。")
    }
    sample = {"dice": "2d6"}
    stages = throws.STAGES
    actions = {"roll": ThrowDice}
    contract = (
        Clause(
            "true_dice",
            Text("The room throws exactly the dice named.", "房间只掷卡片上写明的骰子。"),
            _true_dice,
        ),
        *throws.CLAUSES,
        Clause(
            "ties_broken_openly",
            Text(
                "Tie-breaks, if asked for, come once the throws are public, and go on up to their limit.",
                "若设了加赛，要等点数公开后才进行，直到分出先后或达到轮数上限。",
            ),
            _ties_broken_openly,
        ),
    )

    def arm(self, knobs: RollKnobs, scene: Scene) -> Setup:
        return throws.begin(knobs, scene, partial(read_dice(knobs.dice).throw, scene.chance), ())

    def touch(self, card: RollCard, action: ThrowDice, scene: Scene) -> Change:
        return Change(entries=(Entry(scene.seat, read_dice(card.knobs.dice).throw(scene.chance)),))

    def close(self, card: RollCard, why: Why, scene: Scene) -> Change:
        change = throws.finish(card, why, partial(read_dice(card.knobs.dice).throw, scene.chance))
        if change.state == "sealed":
            # A tie-break now would tell who had thrown the same.
            return change
        return replace(
            change, data=_tie_breaks(replace(card, entries=card.entries + change.entries), scene.chance)
        )

    def reveal(self, card: RollCard, scene: Scene) -> Change:
        return Change(state="revealed", data=_tie_breaks(card, scene.chance))

    def result(self, card: RollCard) -> Rolled:
        faces, scores, bonus = throws.by_seat(card), _scores(card), read_dice(card.knobs.dice).bonus
        totals = {seat: sum(throw) + bonus for seat, throw in faces.items()}
        order = tuple(sorted(scores, key=scores.__getitem__, reverse=True))
        highest = tuple(seat for seat in order if scores[seat] == scores[order[0]])
        return Rolled(faces, totals, order, highest, sum(totals.values()))

    def show(self, card: RollCard) -> Shown:
        knobs = card.knobs
        shown = {
            "dice": knobs.dice,
            "sides": read_dice(knobs.dice).sides,
            "readout": knobs.readout,
            **throws.public(card, partial(_read, card)),
        }
        if not card.finished:
            return shown
        rolled = self.result(card)
        rounds = [{seat: _read(card, throw) for seat, throw in each.items()} for each in card.data]
        return shown | {"order": rolled.order, "highest": rolled.highest, "tie_breaks": rounds}

    def show_to(self, card: RollCard, seat: str) -> Shown:
        return throws.private(card, seat, partial(_read, card))

    def discloses(self, card: RollCard, seat: str | None) -> tuple[str, ...]:
        return throws.disclosed(card)


def _read(card: RollCard, throw: Throw) -> Shown:
    return {"faces": throw, "total": sum(throw) + read_dice(card.knobs.dice).bonus}


def _scores(card: RollCard) -> dict[str, tuple[int, ...]]:
    first = throws.by_seat(card)
    return {seat: tuple(sum(each[seat]) for each in (first, *card.data) if seat in each) for seat in first}


def _tied(card: RollCard) -> list[str]:
    scores = _scores(card)
    sharing = Counter(scores.values())
    return [seat for seat, score in scores.items() if sharing[score] > 1]


def _tie_breaks(card: RollCard, chance: Random) -> TieBreaks:
    dice = read_dice(card.knobs.dice)
    while card.knobs.reroll_ties and len(card.data) < limits.TIE_BREAKS.most and (tied := _tied(card)):
        card = replace(card, data=(*card.data, {seat: dice.throw(chance) for seat in tied}))
    return card.data
