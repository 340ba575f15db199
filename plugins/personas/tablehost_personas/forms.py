"""What a model fills in: strict JSON schemas made from declarations, and read back as ordinary moves."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from tablehost import Field, Knobs, Lang, Refusal, Registry, Request, View, fields_of, folded, limits
from tablehost_personas.moments import is_composition
from tablehost_personas.quoting import quoted

T = TypeVar("T")
Schema = dict[str, Any]
Move = dict[str, Any]

MOST_MOVES = 12
VERBS = ("close", "reveal", "away")
DESCRIPTION = 1_024
# Strict mode limits the values of all a schema's enums. Past this, choices are checked only on reading.
_ENUM_VALUES = 250
TEXT: Schema = {"type": "string"}
# Providers refuse quotes and line breaks in an enum, and brackets could pass for a chat template's markers.
_LOOKALIKES = str.maketrans('"\\<>[]', "”＼‹›［］")
_COPIES = re.compile(r"\D[x×*]\s*\d+$", re.IGNORECASE)


@dataclass(frozen=True)
class Form(Generic[T]):
    schema: Schema
    read: Callable[[dict[str, Any]], T]
    """Raises ValueError with a cause that the model can act on."""


def record(properties: Mapping[str, Any]) -> Schema:
    """An object as strict mode wants it: every field required, and no others."""
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(properties),
        "additionalProperties": False,
    }


def nullable(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def seat_named(name: object, view: View) -> str:
    """The seat that a model means by a nickname."""
    wanted = folded(str(name))
    found = [seat.id for seat in view.seats if folded(seat.name) in (wanted, wanted.removeprefix("@"))]
    if found := found or [seat.id for seat in view.seats if seat.id == name]:
        return found[0]
    present = quoted([seat.name for seat in view.seats], view.lang)
    raise ValueError(f"nobody here is called {_echo(name)}; use one of {present}")


def nicknames(view: View, seats: Iterable[str]) -> dict[str, str]:
    """Seats by the name that a closed choice gives them."""
    seats, names = list(seats), view.names
    return dict(zip(_distinct(names[seat] for seat in seats), seats, strict=True))


def act_form(registry: Registry, view: View) -> Form[list[Move]]:
    """Any number of moves. The schema is the same in every room, and the manual says what its fields mean."""
    kinds = [
        record(
            {"do": one_of(["arm"]), "kind": one_of([kind]), "title": nullable(TEXT)}
            | ({} if instrument.panel else {"audience": nullable(array(TEXT))})
            | {"knobs": record({f.name: blank_for(f) for f in fields_of(instrument.knobs)})}
        )
        for kind, instrument in registry.instruments.items()
    ]
    kinds.append(record({"do": one_of(VERBS), "target": TEXT}))
    if registry.cartridges:
        value = {"anyOf": [TEXT, {"type": "integer"}, {"type": "boolean"}, array(TEXT)]}
        dials = array(record({"name": TEXT, "value": value}))
        load = {"do": one_of(["load"]), "cartridge": one_of(registry.cartridges), "dials": dials}
        kinds.append(record(load | {"host": nullable(TEXT)}))

    def read(reply: dict[str, Any]) -> list[Move]:
        moves = _typed(reply.get("moves"), list, "moves")
        if len(moves) > MOST_MOVES:
            raise ValueError(f"give at most {MOST_MOVES} moves")
        return [_move(_typed(move, dict, "moves"), registry, view) for move in moves]

    return Form(record({"moves": array({"anyOf": kinds})}), read)


def request_form(requests: Sequence[Request], view: View) -> Form[Move]:
    """One request's own fields or, of several, `{"answer": {"request": NAME, "fields": {...}}}`."""
    # A composition's prompt explains its blanks, where every endpoint shows them to the model.
    described = {about(f, view.lang) for r in requests if is_composition(r) for f in r.fields}
    spell_out = sum(len(field.choices) for request in requests for field in request.fields) <= _ENUM_VALUES
    forms = [_answer_form(request, view, described, spell_out) for request in requests]
    if len(forms) == 1:
        return forms[0]
    names = (f"{r.label[view.lang]} {r.move.get('target', '')}" for r in requests)
    named = dict(zip(_distinct(names), forms, strict=True))

    def read(reply: dict[str, Any]) -> Move:
        answer = _typed(reply.get("answer"), dict, "answer")
        form = named.get(str(answer.get("request")))
        if form is None:
            raise ValueError(f"`request` must be one of {quoted(list(named), view.lang)}")
        return form.read(_typed(answer.get("fields") or {}, dict, "fields"))

    options = [record({"request": one_of([name]), "fields": form.schema}) for name, form in named.items()]
    return Form(record({"answer": {"anyOf": options}}), read)


def about(field: Field, lang: Lang) -> str:
    return " · ".join(text[lang] for text in (field.label, field.hint) if text)


def _values(field: Field) -> list[str]:
    return [choice.value for choice in field.choices]


def blank_for(
    field: Field, choices: Sequence[str] | None = None, bounds: Mapping[str, int] | None = None
) -> Schema:
    choices = _values(field) if choices is None else choices
    item = one_of(choices) if choices else TEXT
    shapes: dict[str, Schema] = {
        "number": {"type": "integer"},
        "flag": {"type": "boolean"},
        "grid": array(array(TEXT)),
        **dict.fromkeys(("choices", "seats", "list"), array(item)),
    }
    schema = {**shapes.get(field.kind, item), **(bounds or {})}
    return schema if field.required else nullable(schema)


def _move(given: dict[str, Any], registry: Registry, view: View) -> Move:
    do = given.get("do")
    if do == "arm":
        return _arm(given, registry, view)
    if do == "load":
        return _load(given, registry, view)
    if do in VERBS:
        # Whether the handle is alive is for the room to say, whose refusal lists the ones that are.
        return {"do": do, "target": _typed(given.get("target"), str, "target")[: limits.ITEM.most]}
    raise ValueError(f"`do` must be one of arm, {', '.join(VERBS)}, load")


def _arm(given: dict[str, Any], registry: Registry, view: View) -> Move:
    instrument = registry.instruments.get(str(given.get("kind")))
    if instrument is None:
        raise ValueError(f"`kind` must be one of {', '.join(registry.instruments)}")
    knobs = {k: v for k, v in _typed(given.get("knobs") or {}, dict, "knobs").items() if v is not None}
    declared: type[Knobs] = instrument.knobs
    for field in fields_of(declared):
        value = knobs.get(field.name)
        if value in ("", []) and not field.required:
            del knobs[field.name]
        elif value is not None and field.kind == "seats":
            knobs[field.name] = _seats(value, field.name, view)
        elif isinstance(value, list) and field.name in _decks(declared):
            # As a person would type it, so that "Villager x3" is three cards here too.
            counted = any(_COPIES.search(str(face)) for face in value)
            knobs[field.name] = "\n".join(f"- {face}" for face in value) if counted else value
    try:
        declared.read(knobs)
    except Refusal as refusal:
        place = ".".join(filter(None, (instrument.id, refusal.field)))
        raise ValueError(quoted({place: refusal.message}, view.lang)) from None
    move: Move = {"do": "arm", "kind": instrument.id, "knobs": knobs}
    if title := given.get("title"):
        move["title"] = _typed(title, str, "title")[: limits.TITLE.most]
    if audience := given.get("audience"):
        move["audience"] = _seats(audience, "audience", view)
    return move


@cache
def _decks(knobs: type[Knobs]) -> set[str]:
    properties = knobs.model_json_schema().get("properties", {})
    return {name for name, schema in properties.items() if schema.get("format") == "deck"}


def _load(given: dict[str, Any], registry: Registry, view: View) -> Move:
    cartridge = registry.cartridges.get(str(given.get("cartridge")))
    if cartridge is None:
        raise ValueError(f"`cartridge` must be one of {', '.join(registry.cartridges)}")
    pairs = [_typed(pair, dict, "dials") for pair in _typed(given.get("dials") or [], list, "dials")]
    dials = {str(pair.get("name")): pair.get("value") for pair in pairs}
    known = [dial.name for dial in cartridge.dials]
    if set(dials) - set(known):
        raise ValueError(f"the dials of {cartridge.id} are: {', '.join(known) or 'none'}")
    move: Move = {"do": "load", "cartridge": cartridge.id, "dials": dials}
    if host := given.get("host"):
        return move | {"host": host if host == "house" else seat_named(host, view)}
    # Left to itself, the room would pick the longest-seated host, and not the one who was asked.
    own = next((registry.personas.get(s.persona or "") for s in view.seats if s.id == view.you), None)
    return move | {"host": view.you} if own and own.facilitates else move


def _answer_form(request: Request, view: View, described: set[str], spell_out: bool) -> Form[Move]:
    choices = {field.name: _choices(field, view) for field in request.fields}
    # A field that stands for a seat goes by its nickname, and a secret is settled before the clue to it.
    fields, names = sorted(request.fields, key=lambda field: not field.secret), view.names
    plainest = sorted(fields, key=lambda field: field.name in names)
    shown = _distinct(names.get(field.name, field.name) for field in plainest)
    keys = dict(zip((field.name for field in plainest), shown, strict=True))
    properties = {}
    for field in fields:
        blank = blank_for(field, list(choices[field.name]) if spell_out else (), _bounds(field))
        words = about(field, view.lang)
        description = {} if words in described else {"description": words[:DESCRIPTION]}
        properties[keys[field.name]] = blank | description
        described.add(words)

    def read(reply: dict[str, Any]) -> Move:
        return request.move | {
            f.name: _answer(f, keys[f.name], reply.get(keys[f.name]), choices[f.name], view)
            for f in fields
            if f.required or reply.get(keys[f.name]) not in (None, "")
        }

    return Form(record(properties), read)


def _choices(field: Field, view: View) -> dict[str, str]:
    """Each choice's value, by the name that the room sees."""
    names = view.names
    shown = (names.get(c.label[view.lang], c.label[view.lang]) for c in field.choices)
    return dict(zip(_distinct(shown), _values(field), strict=True))


def _distinct(names: Iterable[str]) -> list[str]:
    found: dict[str, None] = {}
    for name in names:
        name = " ".join(name.translate(_LOOKALIKES).split())
        found[name if name not in found else _numbered(name, found)] = None
    return list(found)


def _numbered(name: str, taken: Mapping[str, None]) -> str:
    return next(new for n in range(2, len(taken) + 2) if (new := f"{name} ({n})") not in taken)


def _bounds(field: Field) -> dict[str, int]:
    """A text's length is left out: servers that compile a schema to a grammar choke on a large one."""
    if field.kind in ("text", "prose", "choice", "flag"):
        return {}
    names = ("minimum", "maximum") if field.kind == "number" else ("minItems", "maxItems")
    return {name: n for name, n in zip(names, (field.least, field.most), strict=True) if n is not None}


def _answer(field: Field, name: str, value: Any, choices: Mapping[str, str], view: View) -> object:
    match field.kind:
        case "flag":
            return _typed(value, bool, name)
        case "choice":
            return _chosen(value, choices, name)
        case "number":
            size, unit = _typed(value, int, name), ""
        case "text" | "prose":
            value = _typed(value, str, name).strip()
            size, unit = len(value), " character(s)"
        case _:
            value = _typed([value] if isinstance(value, str) else value, list, name)
            if choices:
                value = list(dict.fromkeys(_chosen(item, choices, name) for item in value))
            elif field.kind == "seats":
                value = _seats(value, name, view)
            size, unit = len(value), " different item(s)"
    if field.least is not None and size < field.least:
        raise ValueError(f"`{name}` needs at least {field.least}{unit}")
    if field.most is not None and size > field.most:
        raise ValueError(f"`{name}` takes at most {field.most}{unit}")
    return value


def _chosen(value: object, choices: Mapping[str, str], name: str) -> str:
    if str(value) in choices:
        return choices[str(value)]
    wanted = folded(str(value))
    for shown, meant in choices.items():
        if wanted in (folded(shown), folded(meant)):
            return meant
    raise ValueError(f"`{name}` must be among {quoted(list(choices)[:_ENUM_VALUES], 'en')}")


def _seats(names: object, field: str, view: View) -> list[str]:
    return [seat_named(name, view) for name in _typed(names, list, field)]


def _typed(value: object, kind: type[T], field: str) -> T:
    if type(value) is not kind:
        words = {list: "a list", dict: "an object", str: "text", int: "a whole number", bool: "true or false"}
        raise ValueError(f"`{field}` needs {words[kind]} where it has {_echo(value)}")
    return value


def _echo(value: object) -> str:
    return quoted(str(value)[: limits.NAME.most], "en")
