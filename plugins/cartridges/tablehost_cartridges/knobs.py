"""An instrument as a step: which one it is, and how each of its knobs is read."""

from typing import Any

import pydantic

from tablehost import Field, Instrument, fields_of
from tablehost_cartridges.document import Document, Path, unknown
from tablehost_cartridges.expression import Expression
from tablehost_cartridges.schema import Instruments
from tablehost_cartridges.steps import FORMS, Use
from tablehost_cartridges.wording import Wording

Setting = tuple[Field, Expression | Wording]


def conceals(instrument: Instrument[Any, Any, Any]) -> bool:
    """Whether its cards can hold something back until a reveal."""
    return "revealed" in instrument.stages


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
    fixed = {f.name: s.source for f, s in settings if isinstance(s, Expression) and s.tree is None}
    try:
        form.model_validate(fixed)
    except pydantic.ValidationError as error:
        for fault in error.errors():
            if fault["loc"] and fault["loc"][0] in fixed:
                document.fault((*path, fault["loc"][0]), f"`{fault['loc'][0]}`: {fault['msg']}")
    return settings


def _setting(field: Field, value: Any) -> Expression | Wording:
    if field.kind in ("text", "prose"):
        return Wording(value)
    is_choice = any(choice.value == value for choice in field.choices)
    return Expression(repr(value) if is_choice else value)
