"""What the gates read of the declarations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tablehost import (
    BrokenCartridge,
    Cartridge,
    Declaration,
    Fault,
    Field,
    Instrument,
    Knobs,
    Registry,
    Text,
    fields_of,
)

_CARTRIDGE = re.compile(r"^(rules|players|flow):", re.MULTILINE)


@dataclass(frozen=True)
class Declared:
    """Everything installed, and the cartridges that lie in the project's folder, each with its place."""

    places: dict[Declaration, str]
    broken: Sequence[Fault]
    """What is wrong with the cartridges that could not be read."""


@lru_cache(maxsize=1)
def declared_in(registry: Registry, project: Path) -> Declared:
    places = {
        each: f"plugin {registry.origins[kind, key]}, {kind[:-1]} `{key}`"
        for kind in ("instruments", "cartridges", "stages")
        for key, each in getattr(registry, kind).items()
    }
    broken = list(registry.faults.get("cartridges", ()))
    suffixes = {suffix for director in registry.directors.values() for suffix in director.suffixes}
    for path in sorted([*project.glob("*"), *project.glob("cartridges/**/*")]):
        if path.suffix.lower() in suffixes and _is_cartridge(path, project):
            try:
                cartridge = registry.read_cartridge(path)
            except BrokenCartridge as error:
                broken += [f for f in error.faults if not any(str(f) == seen.cause for seen in broken)]
                continue
            shelved = registry.cartridges.get(cartridge.id)
            if shelved is None or shelved.source != cartridge.source:
                # It is the author's newer copy, and would clash with its own synonyms.
                places.pop(shelved, None)
                places[cartridge] = path.relative_to(project).as_posix()
    return Declared(places, broken)


def forms(declared: Declaration) -> dict[str, Sequence[Field]]:
    if isinstance(declared, Instrument):
        knobs: type[Knobs] = declared.knobs
        actions = {f"`{name}` field": fields_of(action) for name, action in declared.actions.items()}
        return {"knob": fields_of(knobs), **actions}
    return {"dial": declared.dials} if isinstance(declared, Cartridge) else {}


def label_sets(declared: Declaration) -> Iterator[tuple[str, dict[str, Text]]]:
    """Labels that a person sees side by side, each set by the keys that they stand for."""
    if isinstance(declared, Instrument):
        yield "action", {name: action.label for name, action in declared.actions.items()}
    for part, fields in forms(declared).items():
        yield part, {field.name: field.label for field in fields}
        for field in fields:
            yield f"`{field.name}` choice", {choice.value: choice.label for choice in field.choices}


def texts(declared: Declaration) -> Iterator[tuple[str, Text]]:
    """Each text of a declaration, with the part that it is."""
    if isinstance(declared, Cartridge) and (own := list(declared.texts())):
        yield from ((f"`{path}`", text) for path, text in own)
        return
    parts = {f"`{part}`": getattr(declared, part, None) for part in ("name", "summary", "use", "rules")}
    parts |= {f"clause `{clause.id}`": clause.text for clause in declared.contract}
    parts |= {f"neighbour `{key}`": text for key, text in declared.neighbours.items()}
    parts |= {f"caption `{key}`": text for key, text in getattr(declared, "captions", {}).items()}
    parts |= {
        f"{part} `{key}`": text for part, labels in label_sets(declared) for key, text in labels.items()
    }
    for part, fields in forms(declared).items():
        parts |= {f"{part} `{field.name}` hint": field.hint for field in fields}
    yield from ((part, text) for part, text in parts.items() if isinstance(text, Text))


def _is_cartridge(path: Path, project: Path) -> bool:
    """Other tools keep YAML at a project's root too."""
    return path.is_file() and (
        path.parent != project or bool(_CARTRIDGE.search(path.read_text("utf-8-sig", "replace")))
    )
