"""The board: the room's one public panel."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Self

import pydantic
from msgspec.structs import replace

from tablehost import (
    Action,
    Card,
    Change,
    Choice,
    Field,
    Instrument,
    Item,
    Items,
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
    folded,
    limits,
    listed,
)
from tablehost_instruments.board.contract import CONTRACT

Cell = Annotated[str, pydantic.StringConstraints(max_length=limits.ITEM.most)]
Row = Annotated[list[Cell], pydantic.Field(max_length=limits.ITEMS.most)]
Counters = dict[str, int]


class BoardKnobs(Knobs):
    model_config = pydantic.ConfigDict(coerce_numbers_to_str=True)

    text: Annotated[Prose, Label("Text", "文字")] = ""
    counters: Annotated[
        Items,
        Label(
            "Counters",
            "计数器",
            hint=Text(
                "One name a line, for numbers that anyone can tap up or down. “Lives = 3” starts at 3.",
                "每行一个名称，人人都能点按加减。写成“生命 = 3”则从 3 开始。",
            ),
        ),
    ] = []
    columns: Annotated[
        Items, Label("Table headings", "表头", hint=Text("One a line.", "每行一个。"), rare=True)
    ] = []
    rows: Annotated[
        list[Row],
        pydantic.Field(max_length=limits.ITEMS.most),
        Label(
            "Table rows",
            "表格内容",
            hint=Text("One a line, with | between cells.", "每行一条，用 | 分隔各格。"),
            rare=True,
        ),
    ] = []

    @pydantic.field_validator("counters", mode="before")
    @classmethod
    def _from_names_and_numbers(cls, counters: object) -> object:
        return (
            [f"{name} = {n}" for name, n in counters.items()] if isinstance(counters, Mapping) else counters
        )

    @pydantic.model_validator(mode="after")
    def _fits(self) -> Self:
        if not (self.text or self.columns or self.rows or self.counters):
            message = Text(
                "Write something on the board. To clear it, put it away.",
                "请在白板上写点内容。想清空的话，把它收起即可。",
            )
            raise Refusal("empty_board", message, "text")
        for number, row in enumerate(self.rows, 1):
            if self.columns and len(row) > len(self.columns):
                message = Text(
                    "Row {number} has {cells} cells for {columns} headings. Add a heading or drop a cell.",
                    "第 {number} 行有 {cells} 格，表头却只有 {columns} 个。请增加表头或删掉多余的格。",
                )
                numbers = message.format(number=number, cells=len(row), columns=len(self.columns))
                raise Refusal("row_too_long", numbers, "rows")
        return self


class Step(Action):
    """Move a counter up or down."""

    label = Text("Change a counter", "调整计数")
    owed = False
    counter: Annotated[Item, Label("Counter", "计数器")]
    by: Annotated[int, pydantic.Field(ge=-1000, le=1000), Label("By", "加减多少")] = 1


class Standing(Value, frozen=True):
    counters: dict[str, int]


BoardCard = Card[BoardKnobs, Counters, None]


class Board(Instrument[BoardKnobs, Counters, None]):
    id = "board"
    name = Text("Board", "白板")
    summary = Text(
        "Pin text, a table or scores where everyone can see them.",
        "把文字、表格或比分钉在大家都看得到的地方。",
    )
    use = Text(
        "For what people keep looking back at: the rules, the agenda, the score.",
        "用于大家需要反复查看的内容：规则、议程、比分。",
    )
    synonyms = ("whiteboard", "scoreboard", "记分板", "公告")
    neighbours = {
        "pad": Text(
            "The board is for the whole room; a pad is for one seat.", "白板给全房间看；记事只有自己能看。"
        )
    }
    sample = {"text": "First team to five wins.", "counters": ["Red = 3", "Blue = 2"]}
    sample_zh = {"text": "先得五分的队伍获胜。", "counters": ["红队 = 3", "蓝队 = 2"]}
    stages = {"open": ()}
    actions = {"step": Step}
    panel = "room"
    recorded = False
    contract = CONTRACT

    def arm(self, knobs: BoardKnobs, scene: Scene) -> Setup:
        counters: Counters = {}
        for name, start in map(_counter, knobs.counters):
            if _named(counters, name):
                message = Text(
                    "Two counters are called “{name}”. Rename one.", "有两个计数器都叫“{name}”，请改掉一个。"
                )
                raise Refusal("duplicate_counter", message.format(name=name), "counters")
            counters[name] = start
        return Setup(data=counters)

    def offers(self, card: BoardCard, seat: str) -> Sequence[str]:
        return ("step",) if card.data and not card.directed else ()

    def touch(self, card: BoardCard, action: Step, scene: Scene) -> Change:
        name = _named(card.data, action.counter)
        if name is None:
            message = Text(
                "There is no counter “{name}”. Use one of: {known}.",
                "没有“{name}”这个计数器。可用：{known}。",
            )
            raise Refusal(
                "unknown_counter", message.format(name=action.counter, known=listed(card.data)), "counter"
            )
        return Change(data=card.data | {name: card.data[name] + action.by})

    def close(self, card: BoardCard, why: Why, scene: Scene) -> Change:
        message = Text(
            "The board does not close. Write over it, or put it away.",
            "白板不需要结束。可以重写，或把它收起。",
        )
        raise Refusal("never_closes", message)

    def result(self, card: BoardCard) -> Standing:
        return Standing(card.data)

    def form(self, card: BoardCard, action: str) -> tuple[Field, ...]:
        counter, by = fields_of(Step)
        choices = tuple(Choice(name, card.label(name)) for name in card.data)
        return replace(counter, kind="choice", choices=choices, least=None, most=None), by

    def discloses(self, card: BoardCard, seat: str | None) -> Sequence[str]:
        return ("counters",)

    def show(self, card: BoardCard) -> Shown:
        knobs = card.knobs
        width = max(map(len, [knobs.columns, *knobs.rows]))
        rows = [row + [""] * (width - len(row)) for row in knobs.rows]
        return {"text": knobs.text, "columns": knobs.columns, "rows": rows, "counters": card.data}


def _counter(typed: str) -> tuple[str, int]:
    match = re.fullmatch(r"([^=＝]*[^=＝\d\s])\s*[:：]\s*([+-]?\d{1,9})", typed)
    match = match or re.fullmatch(r"([^=＝]+?)(?:\s*[=＝]\s*([+-]?\d{1,9}))?", typed)
    if match is None:
        message = Text(
            "“{typed}” is not a counter. Write a name, or a name and a whole number, as in “Lives = 3”.",
            "“{typed}”不能作为计数器。请只写名称，或写成“生命 = 3”这样的名称加整数。",
        )
        raise Refusal("bad_value", message.format(typed=typed), "counters")
    return match[1], int(match[2] or 0)


def _named(counters: Counters, typed: str) -> str | None:
    wanted = folded(typed)
    return next((name for name in counters if folded(name) == wanted), None)
