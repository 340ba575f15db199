"""The spinner: chance picks from a list that stays whole."""

from functools import partial
from random import Random
from typing import Annotated

import pydantic

from tablehost import (
    Action,
    Card,
    Change,
    Entry,
    Instrument,
    Items,
    Knobs,
    Label,
    Scene,
    Setup,
    Shown,
    Text,
    Value,
    Why,
)
from tablehost_instruments import throws
from tablehost_instruments.spinner.contract import CONTRACT
from tablehost_instruments.throws import RoomsThrows, Throw


class SpinnerKnobs(Knobs):
    options: Annotated[
        Items,
        pydantic.Field(min_length=1),
        Label(
            "Options",
            "选项",
            hint=Text("One a line. Repeat one to make it likelier.", "每行一项，重复写可提高概率。"),
        ),
    ]
    who: throws.Who = None
    visibility: throws.Visibility = "open"
    seconds: throws.TimeLimit = None


class Spin(Action):
    """Have the room spin for you."""

    label = Text("Spin", "转一下")


class Spun(Value, frozen=True):
    landed: dict[str, str]
    """Each seat's option, in the order of the spins."""
    option: str | None
    """Where the first spin landed, if anyone spun."""


SpinnerCard = Card[SpinnerKnobs, RoomsThrows, Throw]


class Spinner(Instrument[SpinnerKnobs, RoomsThrows, Throw]):
    id = "spinner"
    name = Text("Spinner", "转盘")
    summary = Text("Let chance pick from a list.", "从选项中随机转出一个。")
    use = Text(
        "For a name, topic or forfeit by chance, where repeats are fine.",
        "用于随机点名、选题或定惩罚，结果可以重复。",
    )
    synonyms = ("wheel", "lucky wheel", "slot machine", "name picker", "老虎机", "幸运转盘")
    retired = ("wheel", "slotmachine")
    neighbours = {
        "roll": Text("A spinner gives a name; a roll gives numbers.", "转盘得到选项；掷骰得到点数。"),
        "deal": Text("A spinner can repeat; a deal uses each card up.", "转盘会重复；发出的牌不会再出现。"),
    }
    sample = {"options": ["Truth", "Dare", "Sing", "Mime", "Story", "Pass"]}
    sample_zh = {"options": ["真心话", "大冒险", "唱歌", "比划", "讲故事", "跳过"]}
    stages = throws.STAGES
    actions = {"spin": Spin}
    open_when = {"visibility": "open"}
    waits_only_with = ("who",)
    claimable = ("yours",)
    contract = CONTRACT

    def arm(self, knobs: SpinnerKnobs, scene: Scene) -> Setup:
        return throws.begin(knobs, scene, partial(_spin, knobs, scene.chance))

    def touch(self, card: SpinnerCard, action: Spin, scene: Scene) -> Change:
        return Change(entries=(Entry(scene.seat, _spin(card.knobs, scene.chance)),))

    def close(self, card: SpinnerCard, why: Why, scene: Scene) -> Change:
        return throws.finish(card, why, partial(_spin, card.knobs, scene.chance))

    def result(self, card: SpinnerCard) -> Spun:
        landed = {seat: card.knobs.options[throw[0]] for seat, throw in throws.by_seat(card).items()}
        return Spun(landed, next(iter(landed.values()), None))

    def show(self, card: SpinnerCard) -> Shown:
        return {"options": card.knobs.options, **throws.public(card, partial(_read, card))}

    def show_to(self, card: SpinnerCard, seat: str) -> Shown:
        return throws.private(card, seat, partial(_read, card))

    def discloses(self, card: SpinnerCard, seat: str | None) -> tuple[str, ...]:
        return throws.disclosed(card)


def _spin(knobs: SpinnerKnobs, chance: Random) -> Throw:
    return (chance.randrange(len(knobs.options)),)


def _read(card: SpinnerCard, throw: Throw) -> Shown:
    return {"option": card.knobs.options[throw[0]], "wedge": throw[0]}
