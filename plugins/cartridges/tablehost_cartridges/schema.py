"""The shape of a cartridge file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

import tablehost
from tablehost import Choice, Instrument, Lang, Text, fields_of, limits
from tablehost_cartridges.laws import LAWS
from tablehost_cartridges.steps import (
    FORMS,
    TAG,
    TEXT_SCHEMA,
    Formula,
    Name,
    Part,
    Steps,
    Template,
    Use,
    Words,
)

Instruments = Mapping[str, Instrument[Any, Any, Any]]


class Range(Part):
    min: int
    max: int

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min > self.max:
            raise ValueError("`min` is above `max`")
        return self


class Players(Range):
    min: int = Field(ge=1)
    max: int = Field(le=limits.SEATS.most)
    minds: int = Field(0, ge=0, le=limits.CAST.most)

    @model_validator(mode="after")
    def _room_for_a_person(self) -> Self:
        if self.minds >= self.max:
            raise ValueError("`minds` leaves no place for a person")
        return self


class Dial(Part):
    """A setting with `choices`, a number in a `range`, or, with neither, a switch."""

    label: Words
    default: Any
    choices: dict[Name, Words] | None = None
    range: Range | None = None

    @model_validator(mode="after")
    def _default_fits(self) -> Self:
        if self.choices and self.range:
            raise ValueError("give `choices` or `range`, not both")
        if not self.allows(self.default):
            raise ValueError(f"the default `{self.default}` is not one of this dial's values")
        return self

    def allows(self, value: Any) -> bool:
        if self.choices:
            return isinstance(value, str) and value in self.choices
        if self.range:
            return type(value) is int and self.range.min <= value <= self.range.max
        return isinstance(value, bool)

    def field(self, name: str, default: Any) -> tablehost.Field:
        return tablehost.Field(
            name,
            "choice" if self.choices else "number" if self.range else "flag",
            self.label,
            required=True,
            default=default,
            choices=tuple(Choice(*choice) for choice in (self.choices or {}).items()),
            least=self.range.min if self.range else None,
            most=self.range.max if self.range else None,
        )


class Fact(Part):
    """Something that the game keeps track of."""

    start: Any = None
    per_player: bool = False
    secret: bool = False


def _entries(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    lines = filter(str.strip, re.split(r"[\n;]", value))
    return [[part.strip() for part in line.split("|")] for line in lines]


Entry = list[Annotated[str, Field(min_length=1, max_length=limits.ITEM.most)]]
Entries = Annotated[
    list[Entry], Field(min_length=1), BeforeValidator(_entries, json_schema_input_type=list[Entry] | str)
]


class Content(Part):
    """Entries that the house draws. As text, entries end at a line or a `;`, and `|` divides their parts."""

    credit: str
    en: Entries | None = None
    zh: Entries | None = None
    fixed: bool = Field(False, description="A room may not bring its own list in place of this one.")
    headings: list[Annotated[str, Field(min_length=1)]] = Field(
        default_factory=list,
        max_length=20,
        description="Words that mark the header row of a room's own list.",
    )

    @model_validator(mode="after")
    def _filled(self) -> Self:
        if len({len(entry) for entry in (self.en or []) + (self.zh or [])}) != 1:
            raise ValueError("give `en` or `zh` entries, all with the same number of parts")
        return self

    def entries(self, lang: Lang) -> list[list[str]]:
        return (self.zh if lang == "zh" else self.en) or self.en or self.zh or []


class _Moment(Part):
    directive: Words
    facts: dict[Name, Formula] = Field(default_factory=dict)


class Voice(_Moment):
    """A line from the host, to the room or only `to` some players. The flow waits only on `hold`."""

    kind: Literal["voice"]
    stock: Template
    to: Formula | None = None
    seconds: int = Field(30, ge=1, le=120)
    hold: bool = False


class Ruling(_Moment):
    """One of `choices`, or one for `each` of some players. With `stakes`, the founder can overrule it."""

    kind: Literal["ruling"]
    key: dict[Name, Formula] = Field(default_factory=dict)
    choices: dict[Name, Words] = Field(min_length=2)
    each: Formula | None = None
    settled: Formula | None = None
    default: Name
    stakes: bool | list[Name] = False
    """True, or only the choices that have stakes, so that the others take effect at once."""
    stock: Template | None = None
    seconds: int = Field(45, ge=1, le=600)

    @model_validator(mode="after")
    def _default_fits(self) -> Self:
        if self.default not in self.choices:
            raise ValueError(f"the default `{self.default}` is not one of this ruling's choices")
        if isinstance(self.stakes, list) and (odd := set(self.stakes) - self.choices.keys()):
            raise ValueError(f"`stakes` names `{min(odd)}`, which is not one of this ruling's choices")
        return self

    def at_stake(self, choices: Iterable[str]) -> bool:
        return self.stakes if isinstance(self.stakes, bool) else not set(self.stakes).isdisjoint(choices)


class Blank(Part):
    """A short text, a `long` one, or a `list` of short ones."""

    label: Words
    long: bool = False
    many: bool = Field(False, alias="list")


class Compose(_Moment):
    """Content from the host. The `secret` blanks go into an envelope before the `public` ones are shown."""

    kind: Literal["compose"]
    public: dict[Name, Blank] = Field(default_factory=dict)
    secret: dict[Name, Blank] = Field(default_factory=dict)
    pad: dict[Name, Blank] = Field(default_factory=dict)
    stand_in: bool = True
    default: dict[Name, Template | list[Template]] | None = None
    seconds: int = Field(120, ge=1, le=600)

    @property
    def blanks(self) -> dict[str, Blank]:
        return self.public | self.secret | self.pad

    @model_validator(mode="after")
    def _blanks_fit(self) -> Self:
        if not self.blanks:
            raise ValueError("give at least one `public`, `secret` or `pad` blank")
        taken = {"do", "moment", "skip", "accept", "id", "by"}.intersection(self.blanks)
        if (
            taken := taken
            | (self.public.keys() & self.secret.keys())
            | (self.pad.keys() & (self.public | self.secret))
        ):
            raise ValueError(f"the name `{min(taken)}` is taken; give the blank another")
        if "text" in self.blanks and self.blanks["text"].many:
            raise ValueError("`text` cannot be a list; give the blank another name")
        if self.default is not None and self.default.keys() != self.blanks.keys():
            raise ValueError(f"the default fills exactly these blanks: {', '.join(self.blanks)}")
        return self


_TAGGED: dict[str, type[Part]] = {**FORMS, "": Use, "voice": Voice, "ruling": Ruling, "compose": Compose}


def _kind(moment: Any) -> str | None:
    return f"{TAG}{moment.get('kind')}" if isinstance(moment, dict) else None


AnyMoment = Annotated[
    Annotated[Voice, Tag(TAG + "voice")]
    | Annotated[Ruling, Tag(TAG + "ruling")]
    | Annotated[Compose, Tag(TAG + "compose")],
    Discriminator(_kind, custom_error_type="kind", custom_error_message="`kind` is voice, ruling or compose"),
]


class Host(Part):
    """Whether a persona that hosts must be a `facilitator`, and the `persona` to seat if none is here."""

    facilitator: bool = False
    persona: Name | None = None


class Role(Part):
    """A part for a persona, in a cartridge without a flow."""

    name: Words
    brief: Words
    whispers: bool = False
    persona: Name | None = None


class Ending(Part):
    when: Formula | None = Field(None, alias="if")
    verdict: Template
    winners: Formula | None = None
    scores: Formula | None = None
    moment: Name | None = None


class Promise(Part):
    """A clause, bound to one of the device's laws or to a condition that holds `always` or `at_end`."""

    text: Words
    law: Literal[tuple(LAWS)] | None = None  # type: ignore[valid-type]
    always: Formula | None = None
    at_end: Formula | None = None

    @model_validator(mode="after")
    def _bound(self) -> Self:
        if [self.law, self.always, self.at_end].count(None) != 2:
            raise ValueError("bind the clause to exactly one of `law`, `always` and `at_end`")
        return self


class Phase(Part):
    name: Words
    status: Template | None = None
    new_round: bool = False
    quiet: bool = False
    steps: Steps


class Rulebook(Part):
    """A Tablehost cartridge."""

    id: Name
    name: Words
    summary: Words
    synonyms: list[str] = Field(default_factory=list)
    players: Players
    minutes: int = Field(ge=1)
    rules: Words
    brief: Words
    contract: dict[Name, Promise] = Field(min_length=1)
    dials: dict[Name, Dial] = Field(default_factory=dict)
    terms: dict[Name, Words] = Field(default_factory=dict)
    captions: dict[Name, Words] = Field(default_factory=dict)
    facts: dict[Name, Fact] = Field(default_factory=dict)
    host: Host = Field(default_factory=Host)
    parts: dict[Name, Role] = Field(default_factory=dict, max_length=limits.CAST.most)
    flow: dict[Name, Phase] = Field(default_factory=dict)
    endings: dict[Name, Ending] = Field(default_factory=dict)
    reveal: list[Template] = Field(default_factory=list)
    moments: dict[Name, AnyMoment] = Field(default_factory=dict)
    content: dict[Name, Content] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _one_tier(self) -> Self:
        if bool(self.flow) != bool(self.endings):
            raise ValueError("`flow` and `endings` go together: give both, or neither for a brief alone")
        if self.flow and self.parts:
            raise ValueError("`parts` are for a cartridge without a `flow`")
        if self.moments and not self.flow:
            raise ValueError("`moments` need a `flow`")
        return self

    def constants(self) -> list[str]:
        """The words that stand for themselves in an expression."""
        choices = (choice for dial in self.dials.values() for choice in dial.choices or ())
        return [*self.terms, *self.endings, *choices, *self.rulings]

    @property
    def asks(self) -> bool:
        """Whether any moment could pass to a stand-in."""
        return not all(isinstance(moment, Voice) for moment in self.moments.values())

    @cached_property
    def rulings(self) -> dict[str, Text]:
        """Every ruling's choices."""
        rulings = (moment for moment in self.moments.values() if isinstance(moment, Ruling))
        return {choice: label for ruling in rulings for choice, label in ruling.choices.items()}


def json_schema(instruments: Instruments) -> dict[str, Any]:
    schema = Rulebook.model_json_schema()
    use = schema["$defs"]["Use"]
    use["additionalProperties"] = False
    use["oneOf"] = [{"required": [kind]} for kind in instruments]
    for kind, instrument in instruments.items():
        fields = fields_of(instrument.knobs)
        use["properties"][kind] = {
            "description": instrument.summary.en,
            "type": "object",
            "properties": {
                f.name: {"title": f.label.en} | (TEXT_SCHEMA if f.kind in ("text", "prose") else {})
                for f in fields
            },
            "required": [f.name for f in fields if f.required],
            "additionalProperties": False,
        }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def words_at(path: Sequence[str | int]) -> list[str]:
    """The keys that belong in the mapping at a validation error's location."""
    model: type[Part] = Rulebook
    keyed = False
    for key in map(str, path):
        if key.startswith(TAG):
            model = _TAGGED[key.removeprefix(TAG)]
            keyed = False
        elif keyed:
            keyed = False
        elif field := model.model_fields.get(key):
            inner = (field.annotation, *get_args(field.annotation))
            model = next((kind for kind in inner if isinstance(kind, type) and issubclass(kind, Part)), model)
            keyed = get_origin(field.annotation) is dict
    return [field.alias or name for name, field in model.model_fields.items()]
