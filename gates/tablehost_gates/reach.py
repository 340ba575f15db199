"""The reach gate: whatever an instrument can be set to, a person and a persona can both set."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from typing import Annotated, Any, Literal

from tablehost import LANGS, Case, Finding, Gate, Knobs, Label, Mind, Registry, Rehearsal, Text, fields_of
from tablehost_gates.specimens import instrument, knobs

Offered = Mapping[str, Mapping[str, set[str]]]
"""By instrument, then by knob: the values that are offered as choices."""


def _run(registry: Registry, project: Path) -> Iterator[Finding]:
    from tablehost.testing import drawn_sheets

    for fault in registry.faults.get("instruments", ()):
        if "no sheet can show" in fault.cause:
            yield Finding(fault.place, fault.cause, "Give the knob a type that a form can hold.")
    for lang in LANGS:
        sheets = _Sheets()
        sheets.feed(drawn_sheets(registry, lang))
        yield from _missing(registry, sheets.offered, f"on the `{lang}` sheet")
    room = Rehearsal(registry, ["Ann"])
    for mind in registry.minds.values():
        if (form := mind.arming_form(registry, room.view("s1"))) is not None:
            yield from _missing(registry, dict(_armable(form)), f"in the form of the mind `{mind.id}`")


def _missing(registry: Registry, offered: Offered, where: str) -> Iterator[Finding]:
    for kind, each in registry.instruments.items():
        place = f"plugin {registry.origins['instruments', kind]}, instrument `{kind}`"
        if kind not in offered:
            yield Finding(place, f"it is not {where}", "Offer every installed instrument.")
            continue
        declared: type[Knobs] = each.knobs
        choices = {field.name: field.choices for field in fields_of(declared)}
        for name in declared.model_fields:
            if name not in offered[kind]:
                yield Finding(place, f"the knob `{name}` is not {where}", "Offer the knob, or drop it.")
                continue
            for choice in choices.get(name, ()):
                if choice.value not in offered[kind][name]:
                    rule = f"the choice `{choice.value}` of `{name}` is not {where}"
                    yield Finding(place, rule, "Offer the choice, or drop it.")


class _Sheets(HTMLParser):
    """Finds the controls that the room's script would send as knobs."""

    def __init__(self) -> None:
        super().__init__()
        self.offered: dict[str, dict[str, set[str]]] = {}
        self._sheet: dict[str, set[str]] = defaultdict(set)
        self._knob: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "form":
            self._sheet = self.offered[given.get("data-arms") or ""] = defaultdict(set)
        if "data-field" in given:
            self._knob = given["data-field"] if given.get("data-within") == "knobs" else None
        # The script fills a list of seats with whoever is present.
        control = given.get("name") == self._knob or "data-seats" in given
        if self._knob and control and not given.keys() & {"disabled", "hidden"}:
            self._sheet[self._knob].add(given.get("value") or "")


def _armable(schema: Any) -> Iterator[tuple[str, dict[str, set[str]]]]:
    for part in _parts(schema):
        match part:
            case {"properties": {"kind": {"enum": [kind]}, "knobs": {"properties": blanks}}}:
                yield kind, {name: _listed(blank) for name, blank in blanks.items()}


def _listed(schema: Any) -> set[str]:
    return {value for part in _parts(schema) for value in part.get("enum", ())}


def _parts(schema: Any) -> Iterator[Mapping[str, Any]]:
    if isinstance(schema, Mapping):
        yield schema
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from _parts(part)


class _Forgetful(Mind):
    id = "forgetful"
    label = Text("Forgetful", "健忘")

    def arming_form(self, registry: Registry, view: object) -> dict[str, Any]:
        blanks = {"tone": {"enum": ["low"]}}
        return {"properties": {"kind": {"enum": ["specimen"]}, "knobs": {"properties": blanks}}}

    def think(self, chair: object) -> None:
        """It is never seated."""


def _add_an_undrawn_knob(registry: Registry, project: Path) -> None:
    declared = registry.instruments["specimen"].knobs.model_fields
    declared["late"] = declared["strokes"]


def _cases() -> Iterator[Case]:
    class Tuned(Knobs):
        tone: Literal["low", "high"] = "low"
        strokes: Annotated[int, Label("Strokes", "次数", rare=True)] = 1

    class Nested(Knobs):
        weights: dict[str, int]

    yield instrument("a knob of a type that no sheet holds", "no sheet can show `weights`", Nested)
    for name, finds in {
        "a knob that is not drawn": "the knob `late` is not on the `zh` sheet",
        "a knob that personas are not given": "the knob `late` is not in the form of the mind `persona`",
    }.items():
        case = instrument(name, finds, knobs(strokes=Text("Strokes", "次数")))
        yield replace(case, prepare=_add_an_undrawn_knob)
    case = instrument("a choice left out", "the choice `high` of `tone` is not in the form", Tuned)
    yield replace(case, registers={**case.registers, "minds": [_Forgetful()]})
    yield instrument("a choice and a folded knob", None, Tuned)


REACH = Gate(
    "reach",
    Text(
        "Every knob, with each of its choices, is on the drawn sheet and in the persona's form.",
        "每个设置项及其全部选项，都出现在实际生成的设置页和角色填写的表单里。",
    ),
    _run,
    _cases,
)
