"""An instrument as a step: which one it is, and how each of its knobs is read."""

import ast
from collections.abc import Mapping, Sequence
from typing import Any

import pydantic

from tablehost import Field, Instrument, Refusal, fields_of
from tablehost_cartridges.document import Document, Path, unknown
from tablehost_cartridges.expression import Expression, items
from tablehost_cartridges.schema import Instruments
from tablehost_cartridges.steps import FORMS, Use
from tablehost_cartridges.wording import Wording

Setting = tuple[Field, Expression | Wording]


def conceals(instrument: Instrument[Any, Any, Any], knobs: Mapping[str, Any] | None = None) -> bool:
    """Whether its cards can hold something back until a reveal, given those knobs that are known."""
    known = knobs or {}
    is_open = any(name in known and known[name] == value for name, value in instrument.open_when.items())
    return "revealed" in instrument.stages and not is_open


def known_knobs(instrument: Instrument[Any, Any, Any], settings: list[Setting]) -> dict[str, Any]:
    """The knobs that are the same in every game: those left out, and those given as plain values."""
    given = {field.name for field, _ in settings}
    return {f.name: f.default for f in fields_of(instrument.knobs) if f.name not in given} | _plain(settings)


def _plain(settings: list[Setting]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for field, setting in settings:
        match setting:
            case Expression(tree=None, source=value) | Expression(tree=ast.Constant(value=value)):
                plain[field.name] = [str(item) for item in items(value)] if field.kind == "list" else value
            case Wording() if not setting.blanks:
                plain[field.name] = setting.text.en
    return plain


def discreet_knobs(instrument: Instrument[Any, Any, Any], known: Mapping[str, Any]) -> Sequence[str]:
    """The knobs that a public card is sure not to show."""
    showing = [*instrument.open_when.items(), *instrument.knobs_shown_when.items()]
    return () if any(known.get(name, value) == value for name, value in showing) else instrument.secret_knobs


def is_private(step: Use, instruments: Instruments) -> bool:
    instrument = instruments.get(kind_of(step))
    return bool(step.to or step.channel or (instrument and instrument.panel == "seat"))


def kind_of(step: Use) -> str:
    return next(iter(step.model_extra or ()), "")


def read_knobs(step: Use, path: Path, instruments: Instruments, document: Document) -> list[Setting]:
    """The step's settings. Whatever is wrong with them goes to the document's faults."""
    extra = step.model_extra or {}
    kind = kind_of(step)
    if kind not in instruments:
        verbs = [*FORMS, *instruments]
        document.fault(
            (*path, kind), unknown("step", kind, verbs) if kind else f"give a step: {', '.join(verbs)}"
        )
        return []
    for key in list(extra)[1:]:
        beside = [field.alias or name for name, field in Use.model_fields.items()]
        document.fault((*path, key), unknown("word", key, beside))
    path, given = (*path, kind), extra[kind] or {}
    if not isinstance(given, dict):
        document.fault(path, f"give the knobs of `{kind}` as names and values")
        return []
    if instruments[kind].panel == "room" and (step.to or step.channel):
        document.fault(path, f"the `{kind}` is for the whole room; leave out `to` and `in_channel`")
    form = instruments[kind].knobs
    fields = {field.name: field for field in fields_of(form)}
    settings: list[Setting] = []
    for name, value in given.items():
        try:
            if name not in fields:
                raise ValueError(unknown("knob", name, fields))
            settings.append((fields[name], _setting(fields[name], value)))
        except ValueError as error:
            document.fault((*path, name), str(error))
    for field in fields.values():
        if field.required and field.name not in given:
            document.fault(path, f"`{kind}` needs the knob `{field.name}`")
    fixed = _plain(settings)
    try:
        form.model_validate(fixed)
    except pydantic.ValidationError as error:
        for fault in error.errors():
            refusal = fault.get("ctx", {}).get("error")
            cause = refusal.message.en if isinstance(refusal, Refusal) else fault["msg"]
            if fault["loc"] and fault["loc"][0] in fixed:
                document.fault((*path, fault["loc"][0]), f"`{fault['loc'][0]}`: {cause}")
            elif not fault["loc"] and len(fixed) == len(given):
                document.fault(path, cause)
    return settings


def _setting(field: Field, value: Any) -> Expression | Wording:
    if field.kind in ("text", "prose"):
        return Wording(value)
    is_choice = any(choice.value == value for choice in field.choices)
    return Expression(repr(value) if is_choice else value)
