"""The flow's vocabulary. A step's first field is its verb; any other verb is an installed instrument."""

import ast
from typing import Annotated, Any, Literal, Union

import pydantic
from pydantic import Field, PlainValidator, WithJsonSchema

from tablehost import LANGS, Text
from tablehost_cartridges.expression import Expression
from tablehost_cartridges.wording import Wording, read_text

TEXT_SCHEMA: dict[str, Any] = {
    "anyOf": [
        {"type": "string"},
        {
            "type": "object",
            "properties": {lang: {"type": "string"} for lang in LANGS},
            "additionalProperties": False,
            "minProperties": 1,
        },
    ]
}


class Assigned(Expression):
    """What a `set` changes: a `fact`, or some `players`' share of it."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        match self.tree:
            case ast.Name(id=fact):
                self.fact: str = fact
                self.players: Expression | None = None
            case ast.Subscript(value=ast.Name(id=fact), slice=players):
                self.fact, self.players = fact, Expression(ast.unparse(players))
            case _:
                raise ValueError("set a fact by its name, or one player's as `fact[player]`")


Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Words = Annotated[Text, PlainValidator(read_text), WithJsonSchema(TEXT_SCHEMA)]
Template = Annotated[Wording, PlainValidator(Wording), WithJsonSchema(TEXT_SCHEMA)]
Formula = Annotated[Expression, PlainValidator(Expression), WithJsonSchema({"description": "An expression."})]
Target = Annotated[Assigned, PlainValidator(Assigned), WithJsonSchema({"type": "string"})]


class Part(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)


class Step(Part):
    when: Formula | None = Field(None, alias="if")


class Set(Step):
    """Change facts, in the order written."""

    set: dict[Target, Formula]


class Disclose(Step):
    """Set public facts from secret ones. This is how a rule declares that it gives a secret away."""

    disclose: dict[Target, Formula]


class Draw(Step):
    """Draw a secret entry from `content`, in the room's language, that the evening has not had yet."""

    draw: Name
    name: Name = Field(alias="as")


class Eliminate(Step):
    """Take a player, or several, out of `living`."""

    eliminate: Formula


class Tell(Step):
    """Post a notice to the room, or only `to` some players."""

    tell: Template
    to: Formula | None = None


class Channel(Step):
    """Give some players a private channel. With no members, it is gone."""

    channel: Name
    members: Formula
    title: Words


class Moment(Step):
    """Turn to the host with one of `moments`."""

    moment: Name
    name: Name | None = Field(None, alias="as")
    by: Formula | None = None


class Wait(Step):
    """Wait for all or the `first` of those named `by` to speak, for some seconds, or for a `card`."""

    wait: Literal["spoken", "time", "card"]
    by: Formula | None = None
    seconds: Formula | None = None
    first: bool = False
    last_action: bool = False
    card: Name | None = None
    prompt: Template | None = None
    name: Name | None = Field(None, alias="as")


class Close(Step):
    """Stop a card's input, and read its result."""

    close: Name


class Reveal(Step):
    """Publish a card. Its result is public under the name given by `as`."""

    reveal: Name
    name: Name | None = Field(None, alias="as")


class Away(Step):
    """Take a card off the table."""

    away: Name


class Goto(Step):
    """Go to the start of a phase."""

    goto: Name


class End(Step):
    """End the game with one of `endings`."""

    end: Name


class Check(Step):
    """End the game with the first of `endings` whose condition holds, if any does."""

    check: Literal["endings"]


class Branch(Step):
    """Do only the first of these steps whose `if` holds."""

    branch: "Steps"


class ForEach(Step):
    """Do some steps once for each item of a list, or `until` a condition holds before a pass."""

    for_each: Name
    among: Formula = Field(alias="in")
    at_most: Formula | None = None
    until: Formula | None = None
    do: "Steps"


class Repeat(Step):
    """Do some steps a number of times, or `until` a condition holds before a pass."""

    repeat: Formula
    until: Formula | None = None
    do: "Steps"


class Do(Step):
    """Several steps under one `if`."""

    do: "Steps"


class Use(Step):
    """Arm an instrument with its own knobs, and wait for its card to close unless it runs `alongside`."""

    model_config = pydantic.ConfigDict(extra="allow")
    name: Name | None = Field(None, alias="as")
    title: Template | None = None
    prompt: Template | None = None
    to: Formula | None = None
    channel: Name | None = Field(None, alias="in_channel")
    alongside: bool = False
    last_action: bool = False
    """It may ask a player who is out, once."""


FORMS: dict[str, type[Step]] = {
    next(field for field in form.model_fields if field != "when"): form
    for form in Step.__subclasses__()
    if form is not Use
}
TAG = "step:"


def _verb(step: Any) -> str:
    return TAG + next((verb for verb in FORMS if isinstance(step, dict) and verb in step), "")


_TAGGED = tuple(Annotated[form, pydantic.Tag(TAG + verb)] for verb, form in (FORMS | {"": Use}).items())
AnyStep = Annotated[Union[_TAGGED], pydantic.Discriminator(_verb)]  # type: ignore[valid-type]  # noqa: UP007
Steps = Annotated[list[AnyStep], Field(min_length=1)]


def inside(step: Step) -> tuple[str, list[Step]]:
    """The key under which a step holds other steps, and those steps."""
    if isinstance(step, Branch):
        return "branch", step.branch
    return "do", step.do if isinstance(step, ForEach | Repeat | Do) else []
