"""Finding the filled form in what a model writes, and keeping its reasoning out of it."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json

_OPENS = re.compile(r"<think(?:ing)?>", re.IGNORECASE)
_CLOSES = re.compile(r"</think(?:ing)?>", re.IGNORECASE)
_FORM_STARTS = re.compile(r"\s*(?:```(?:json)?\s*)?(?=\{)", re.IGNORECASE)
_TYPES: dict[type, tuple[str, ...]] = {
    type(None): ("null",),
    bool: ("boolean",),
    int: ("integer", "number"),
    float: ("number",),
    str: ("string",),
    list: ("array",),
    dict: ("object",),
}


class Empty(ValueError):
    """Nothing but spaces and reasoning."""


def so_far(text: str) -> dict[str, Any]:
    """The part of an unfinished reply that is known to be the form.

    Some chat templates open the reasoning block themselves, so that only its end is in the reply. Nothing
    that follows prose is therefore trusted until the reply is whole.
    """
    text = _past_reasoning(text)
    if not (start := _FORM_STARTS.match(text)):
        return {}
    try:
        form = from_json(text[start.end() :], allow_partial="trailing-strings", allow_inf_nan=False)
    except ValueError:
        return {}
    return {name: _spoken(value, growing=True) for name, value in form.items()}


def whole(text: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    """The form, with every field of the right kind. Raises ValueError with a cause that a model can act on.

    What is inside a field is left to the stage, which can refuse one move and keep the rest.
    """
    text = _past_reasoning(text)
    if not _FORM_STARTS.match(text):
        text = _OPENS.split(text, maxsplit=1)[0]
    if not text.strip():
        raise Empty("the reply was empty")
    try:
        form = from_json(text[text.index("{") : text.rindex("}") + 1], allow_inf_nan=False)
    except ValueError:
        raise ValueError("the reply was not one valid JSON object") from None
    fields = schema.get("properties", {})
    if fields and not form.keys() & fields.keys():
        raise ValueError(f"the object must have the fields {', '.join(fields)}")
    for name, field in fields.items():
        # Without strict mode, models leave out what they would have set to null.
        if not _fits(form.setdefault(name, None), field):
            raise ValueError(f"`{name}` is missing or is not of the type that the schema gives")
    return {name: _spoken(value, growing=False) for name, value in form.items()}


def _past_reasoning(text: str) -> str:
    start = 0
    while not _FORM_STARTS.match(text, start) and (closed := _CLOSES.search(text, start)):
        start = closed.end()
    return text[start:]


def _spoken(value: Any, *, growing: bool) -> Any:
    """A model that is held to a schema from its first token may do its reasoning inside a string."""
    if isinstance(value, list):
        return [_spoken(item, growing=growing) for item in value]
    if isinstance(value, dict):
        return {name: _spoken(item, growing=growing) for name, item in value.items()}
    if not isinstance(value, str) or "<" not in value:
        return value
    *closed, rest = _CLOSES.split(value)
    before = "".join(parts[0] for piece in closed if len(parts := _OPENS.split(piece)) > 1)
    text = before + _OPENS.split(rest)[0]
    head, bracket, tail = text.rpartition("<")
    return head if growing and bracket and "thinking".startswith(tail.lower()) else text


def _fits(value: Any, schema: Mapping[str, Any]) -> bool:
    if "anyOf" in schema:
        return any(_fits(value, option) for option in schema["anyOf"])
    if "type" not in schema:
        return True
    allowed = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    return any(kind in allowed for kind in _TYPES[type(value)])
