"""Forms: one declaration serves a person's sheet, a model's schema and a practice player's answer."""

import re
from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Annotated, Any, ClassVar, Literal, Self

import pydantic
from msgspec import Struct
from pydantic_core import ErrorDetails

from tablehost import limits
from tablehost.plugins.typed import check_not_run_together, split_deck, split_items, split_rows
from tablehost.refusal import Refusal
from tablehost.text import Text, listed

FieldKind = Literal["text", "prose", "number", "flag", "choice", "choices", "seats", "list", "grid"]


class Label:
    """How a form shows a field: `Annotated[int, Label("Seconds", "秒数")]`. A `rare` one is folded away."""

    def __init__(
        self,
        en: str = "",
        zh: str = "",
        *,
        hint: Text | None = None,
        rare: bool = False,
        choices: Mapping[str, Text] | None = None,
    ) -> None:
        self.text = Text(en, zh)
        self.hint = hint
        self.rare = rare
        self.choices = choices or {}


class Choice(Struct, frozen=True):
    value: str
    label: Text


class Field(Struct, frozen=True, omit_defaults=True):
    """One blank on a form. `least` and `most` bound a number, a text's length or a list's size."""

    name: str
    kind: FieldKind
    label: Text
    hint: Text | None = None
    required: bool = False
    default: Any = None
    rare: bool = False
    choices: tuple[Choice, ...] = ()
    least: int | None = None
    most: int | None = None
    secret: bool = False
    """For a moment: what is written here is sealed, and the other fields must not give it away."""


class Request(Struct, frozen=True):
    """Something that a seat may answer: `move`, plus a value for each field. If `owed`, the room waits."""

    move: dict[str, Any]
    label: Text
    fields: tuple[Field, ...] = ()
    owed: bool = True
    directive: Text | None = None
    """For a moment: what the answer has to do."""
    facts: dict[str, Any] | None = None
    """For a moment: what the answer may draw on."""
    secrets: tuple[str, ...] = ()
    """What whoever answers it must not say."""
    audience: tuple[str, ...] | None = None
    """For a moment: the seats that will hear the answer, unless everyone will."""


Item = Annotated[str, pydantic.StringConstraints(min_length=1, max_length=limits.ITEM.most)]
Items = Annotated[list[Item], pydantic.Field(max_length=limits.ITEMS.most)]
Deck = Annotated[Items, pydantic.Field(json_schema_extra={"format": "deck"})]
"""A list that may be typed with copies, as in `wolf x2`."""
Prose = Annotated[str, pydantic.StringConstraints(max_length=limits.LINE.most)]
Seconds = Annotated[int, pydantic.Field(ge=1, le=limits.SECONDS.most)]
Seats = Annotated[
    list[Item], pydantic.Field(max_length=limits.SEATS.most, json_schema_extra={"format": "seats"})
]


class Form(pydantic.BaseModel):
    """Typed input from outside. Unknown fields are refused, and a list may arrive as people type one."""

    model_config = pydantic.ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True
    )

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> Self:
        """Validate `values`, or raise a Refusal that names the field and the cause."""
        for name in _typed_lists(cls):
            if isinstance(typed := values.get(name), str):
                values = {**values, name: read_typed(cls, name, typed)}
        try:
            return cls.model_validate(values)
        except pydantic.ValidationError as error:
            raise _refusal(cls, error.errors()[0]) from None


class Knobs(Form):
    """An instrument's settings."""


class Action(Form):
    """What a seat can do to a card."""

    label: ClassVar[Text]
    owed: ClassVar[bool] = True
    """Whether this is what the card awaits. If so, only an awaited seat may do it."""
    during: ClassVar[tuple[str, ...]] = ("open",)


def read_typed(form: type[Form], name: str, typed: str) -> list[str] | list[list[str]]:
    """How a list, a deck or a grid that was typed into one of a form's blanks is read."""
    field = _typed_lists(form)[name]
    if field.kind == "grid":
        return split_rows(typed, name)
    items = (split_deck if _schemas(form)[name].get("format") == "deck" else split_items)(typed, name)
    if field.required and issubclass(form, Knobs):
        check_not_run_together(items, name)
    return items


def fields_of(form: type[Form]) -> tuple[Field, ...]:
    """The blanks of a form, in the order declared. Raises TypeError for a type that no sheet can show."""
    return _fields(form)


@cache
def _schemas(form: type[Form]) -> dict[str, Any]:
    return dict(form.model_json_schema().get("properties", {}))


@cache
def _fields(form: type[Form]) -> tuple[Field, ...]:
    schemas = _schemas(form)
    return tuple(_field(name, info, schemas[name]) for name, info in form.model_fields.items())


def improvise(request: Request, chance: Random, words: str = "…") -> dict[str, Any]:
    """A legal answer to a request, chosen by chance. `words` fills any text."""
    return request.move | {f.name: _improvised(f, chance, words) for f in request.fields if f.required}


def _improvised(field: Field, chance: Random, words: str) -> object:
    least = field.least or 0
    values = [choice.value for choice in field.choices]
    match field.kind:
        case "choice":
            return chance.choice(values)
        case "choices" | "seats":
            most = min(field.most or len(values), len(values))
            return chance.sample(values, chance.randint(min(max(least, 1), most), most))
        case "number":
            return chance.randint(least, least + 10 if field.most is None else field.most)
        case "flag":
            return chance.random() < 0.5
        case "list":
            return [f"{words} {n + 1}" for n in range(max(least, 1))]
        case "grid":
            return [[words] for _ in range(max(least, 1))]
    return words.ljust(least, "…")[: field.most]


def _field(name: str, info: pydantic.fields.FieldInfo, schema: dict[str, Any]) -> Field:
    label = next((m for m in info.metadata if isinstance(m, Label)), Label(name.replace("_", " ")))
    if len(options := [s for s in schema.get("anyOf", ()) if s.get("type") != "null"]) == 1:
        schema = schema | options[0]
    values = schema.get("enum") or schema.get("items", {}).get("enum", ())
    return Field(
        name=name,
        kind=_kind(name, schema),
        label=label.text,
        hint=label.hint,
        required=info.is_required(),
        default=schema.get("default"),
        rare=label.rare,
        choices=tuple(Choice(v, label.choices.get(v, Text(str(v)))) for v in values),
        least=next((schema[k] for k in ("minimum", "minLength", "minItems") if k in schema), None),
        most=next((schema[k] for k in ("maximum", "maxLength", "maxItems") if k in schema), None),
    )


def _kind(name: str, schema: dict[str, Any]) -> FieldKind:
    match schema:
        case {"enum": [str(), *_]}:
            return "choice"
        case {"type": "boolean"}:
            return "flag"
        case {"type": "integer"}:
            return "number"
        case {"type": "string"}:
            return "prose" if schema.get("maxLength", 0) > limits.ITEM.most else "text"
        case {"type": "array", "format": "seats"}:
            return "seats"
        case {"type": "array", "items": {"enum": [str(), *_]}}:
            return "choices"
        case {"type": "array", "items": {"type": "string"}}:
            return "list"
        case {"type": "array", "items": {"type": "array", "items": {"type": "string"}}}:
            return "grid"
    raise TypeError(f"no sheet can show `{name}`: use str, int, bool, a Literal of strings, or a list of str")


@cache
def _typed_lists(form: type[Form]) -> dict[str, Field]:
    if not issubclass(form, Knobs | Action):
        return {}
    return {f.name: f for f in fields_of(form) if f.kind in ("list", "grid")}


_CAUSES = {
    "missing": Text("fill this in", "请填写此项"),
    "extra_forbidden": Text(
        "there is no such field; the fields are {known}", "没有这个字段；可用字段：{known}"
    ),
    "string_too_short": Text("write at least {min_length} character(s)", "请至少填写 {min_length} 个字"),
    "string_too_long": Text("use at most {max_length:,} characters", "最多 {max_length:,} 个字"),
    "too_short": Text("give at least {min_length}", "请至少提供 {min_length} 项"),
    "too_long": Text("give at most {max_length}", "最多 {max_length} 项"),
    "greater_than_equal": Text("use {ge} or more", "不能小于 {ge}"),
    "less_than_equal": Text("use {le:,} or less", "不能大于 {le:,}"),
    "literal_error": Text("use one of {expected}", "请从 {expected} 中选一个"),
    "int": Text("give a whole number", "请填写整数"),
    "bool": Text("give true or false", "请填写 true 或 false"),
    "string_type": Text("give text", "请填写文字"),
    "list": Text("give a list", "请提供一个列表"),
    "dict": Text("give an object of names and values", "请提供由名称和值组成的对象"),
}


def _refusal(form: type[Form], error: ErrorDetails) -> Refusal:
    name = str(error["loc"][0])[: limits.ITEM.most] if error["loc"] else None
    context = error.get("ctx", {})
    if isinstance(own := context.get("error"), Refusal):
        return Refusal(own.code, own.message, own.field or name)
    if error["type"] == "literal_error":
        # Pydantic joins the last two with an English word.
        context = {"expected": listed(re.split(r", | or (?=')", context["expected"]))}
    wording = _CAUSES.get(error["type"]) or _CAUSES.get(error["type"].partition("_")[0])
    cause = wording.format(**context, known=listed(form.model_fields)) if wording else Text(error["msg"])
    if name is None:
        return Refusal("bad_value", cause)
    metadata = form.model_fields[name].metadata if name in form.model_fields else ()
    label = next((m.text for m in metadata if isinstance(m, Label)), name)
    message = Text("{field}: {cause}.", "{field}：{cause}。").format(field=label, cause=cause)
    return Refusal("bad_value", message, name)
