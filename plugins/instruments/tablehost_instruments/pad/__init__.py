"""The pad: one seat's private panel."""

from collections.abc import Sequence
from typing import Annotated

import pydantic
from msgspec.structs import replace

from tablehost import (
    Action,
    Card,
    Change,
    Field,
    Instrument,
    Knobs,
    Label,
    Prose,
    Refusal,
    Scene,
    Setup,
    Shown,
    Text,
    Value,
    Why,
    fields_of,
)
from tablehost_instruments.pad.contract import CONTRACT

Writing = Annotated[Prose, pydantic.Field(min_length=1)]


class PadKnobs(Knobs):
    text: Annotated[
        Writing,
        Label(
            "Text",
            "内容",
            hint=Text(
                "This replaces what is on your pad.",
                "这会替换记事上原有的内容。",
            ),
        ),
    ]


class Write(Action):
    """Replace what is on your pad."""

    label = Text("Save", "保存")
    owed = False
    text: Annotated[Writing, Label("Text", "内容")]


class Page(Value, frozen=True):
    text: str


PadCard = Card[PadKnobs, str, None]


class Pad(Instrument[PadKnobs, str, None]):
    id = "pad"
    name = Text("Pad", "记事")
    summary = Text("Jot things down where only you can see them.", "随手记点东西，只有自己看得到。")
    use = Text(
        "For what you need to remember and nobody else should know: suspicions, plans, a running count.",
        "用于自己要记住、又不想让别人知道的事：怀疑对象、计划、私下的计数。",
    )
    synonyms = ("notepad", "scratchpad", "memo", "备忘", "便签")
    retired = ("note",)
    neighbours = {
        "board": Text("Only you see your pad; everyone sees the board.", "记事只有你看得到；白板人人可见。"),
        "deposit": Text(
            "A pad can be rewritten and proves nothing; a deposit is final and can be shown.",
            "记事可以随时改写，不能作证；密存不能更改，可以公开。",
        ),
    }
    sample = {"text": "Bo hesitated on the second clue.\nAsk Dee about the weather."}
    sample_zh = {"text": "阿本说第二条线索时犹豫了。\n问问大卫天气的事。"}
    stages = {"open": ()}
    actions = {"write": Write}
    panel = "seat"
    recorded = False
    contract = CONTRACT

    def arm(self, knobs: PadKnobs, scene: Scene) -> Setup:
        return Setup(data=knobs.text)

    def offers(self, card: PadCard, seat: str) -> Sequence[str]:
        return () if card.directed else ("write",)

    def touch(self, card: PadCard, action: Write, scene: Scene) -> Change:
        return Change(data=action.text)

    def close(self, card: PadCard, why: Why, scene: Scene) -> Change:
        message = Text(
            "A pad does not close. Write over it, or put it away.", "记事不需要结束。可以改写，或把它收起。"
        )
        raise Refusal("never_closes", message)

    def form(self, card: PadCard, action: str) -> tuple[Field, ...]:
        return (replace(fields_of(Write)[0], default=card.data),)

    def result(self, card: PadCard) -> Page:
        return Page(card.data)

    def show(self, card: PadCard) -> Shown:
        return {"text": card.data}
