"""The roll: dice that the server throws."""

from functools import partial
from typing import Annotated, Literal

import pydantic
from msgspec.structs import replace

from tablehost import (
    Action,
    Card,
    Change,
    Entry,
    Instrument,
    Item,
    Knobs,
    Label,
    Scene,
    Setup,
    Shown,
    Text,
    Why,
)
from tablehost_instruments import throws
from tablehost_instruments.roll.contract import CONTRACT
from tablehost_instruments.roll.dice import Dice, read_dice
from tablehost_instruments.roll.ranking import Rolled, break_ties, rank
from tablehost_instruments.throws import RoomsThrows, Throw


class RollKnobs(Knobs):
    dice: Annotated[
        Item,
        pydantic.Field(examples=["d20", "3d2-1"]),
        Label("Dice", "骰子", hint=Text("Such as d20 or 2d6+1.", "例如 d20，或 2d6+1（两颗六面骰再加 1）。")),
    ] = "1d6"
    who: throws.Who = None
    visibility: throws.Visibility = "open"
    seconds: throws.TimeLimit = None
    readout: Annotated[
        Literal["sum", "faces"],
        Label(
            "Read out",
            "读数",
            rare=True,
            choices={"sum": Text("The total", "总点数"), "faces": Text("Each face", "每颗的点数")},
        ),
    ] = "sum"
    reroll_ties: Annotated[
        bool,
        Label(
            "Break ties with more throws",
            "平局时自动加赛",
            hint=Text(
                "Those who tie are thrown for again, until everyone has a place.",
                "同点的人由房间再掷，直到分出先后。",
            ),
            rare=True,
        ),
    ] = False

    @pydantic.field_validator("dice")
    @classmethod
    def _understood(cls, dice: str) -> str:
        return str(read_dice(dice))


class ThrowDice(Action):
    """Have the room throw your dice."""

    label = Text("Roll", "掷骰")


RollCard = Card[RollKnobs, RoomsThrows, Throw]


class Roll(Instrument[RollKnobs, RoomsThrows, Throw]):
    id = "roll"
    name = Text("Roll", "掷骰")
    summary = Text("Throw dice, now or by handing them round.", "立即掷骰，或交给大家各掷一次。")
    use = Text(
        "For a number by chance: who goes first, or a test of luck.", "用于随机出点数：定先后、比运气。"
    )
    synonyms = ("dice", "die", "骰子", "色子", "摇骰子")
    neighbours = {
        "spinner": Text("A roll gives numbers; a spinner gives a name.", "掷骰得到点数；转盘得到选项。")
    }
    sample = {"dice": "2d6"}
    stages = throws.STAGES
    actions = {"roll": ThrowDice}
    open_when = {"visibility": "open"}
    waits_only_with = ("who",)
    claimable = ("yours",)
    contract = CONTRACT

    def arm(self, knobs: RollKnobs, scene: Scene) -> Setup:
        return throws.begin(knobs, scene, partial(read_dice(knobs.dice).throw, scene.chance))

    def touch(self, card: RollCard, action: ThrowDice, scene: Scene) -> Change:
        return Change(entries=(Entry(scene.seat, read_dice(card.knobs.dice).throw(scene.chance)),))

    def close(self, card: RollCard, why: Why, scene: Scene) -> Change:
        change = throws.finish(card, why, partial(read_dice(card.knobs.dice).throw, scene.chance))
        if change.state == "sealed":
            # A tie-break now would tell who had thrown the same.
            return change
        full = replace(card, entries=card.entries + change.entries, data=change.data)
        return replace(change, data=break_ties(full, scene.chance))

    def reveal(self, card: RollCard, scene: Scene) -> Change:
        return Change(state="revealed", data=break_ties(card, scene.chance))

    def result(self, card: RollCard) -> Rolled:
        return rank(card)

    def show(self, card: RollCard) -> Shown:
        knobs, dice = card.knobs, read_dice(card.knobs.dice)
        shown = {"dice": knobs.dice, "count": dice.count, "sides": dice.sides, "readout": knobs.readout}
        shown |= throws.public(card, partial(_read, dice))
        rare: dict[str, object] = {"bonus": dice.bonus, "reroll_ties": knobs.reroll_ties}
        if card.finished:
            rolled = rank(card)
            shown["order"], shown["highest"], rare["tied"] = rolled.order, rolled.highest, rolled.tied
            rare["tie_breaks"] = [
                {seat: _read(dice, throw) for seat, throw in each.items()} for each in card.data.tie_breaks
            ]
        return shown | throws.if_any(rare)

    def show_to(self, card: RollCard, seat: str) -> Shown:
        return throws.private(card, seat, lambda throw: _read(read_dice(card.knobs.dice), throw))

    def discloses(self, card: RollCard, seat: str | None) -> tuple[str, ...]:
        return throws.disclosed(card)


def _read(dice: Dice, throw: Throw) -> Shown:
    return {"faces": throw, "total": dice.total(throw)}
