"""The canon gate: one name for each thing, and one thing for each name."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tablehost import (
    LANGS,
    Cartridge,
    Declaration,
    Field,
    Finding,
    Gate,
    Instrument,
    Knobs,
    Registry,
    Text,
    fields_of,
    folded,
)
from tablehost_gates.headings import headings


def _run(registry: Registry, project: Path) -> Iterator[Finding]:
    yield from _refused(registry)
    yield from _shared_words(registry)
    yield from _shared_labels(registry)
    yield from _retired_names(registry, project)


def _refused(registry: Registry) -> Iterator[Finding]:
    """Missing names, contracts and stages, and taken names. Cartridges are left to the shelf gate."""
    for kind, faults in registry.faults.items():
        if kind != "cartridges":
            for fault in faults:
                yield Finding(fault.place, fault.cause, "Mend the plugin, or uninstall it.")


def _shared_words(registry: Registry) -> Iterator[Finding]:
    declarations = registry.declarations
    meanings = {folded(name): d for d in declarations for name in (d.id, *_wordings(d.name))}
    for declared in declarations:
        for synonym in declared.synonyms:
            if (meant := meanings.setdefault(folded(synonym), declared)) is not declared:
                rule = f"the synonym “{synonym}” already means `{meant.id}`"
                yield Finding(_place(registry, declared), rule, "Drop the synonym from one of them.")
    for instrument in registry.instruments.values():
        for name, action in instrument.actions.items():
            for label in _wordings(action.label):
                if (meant := meanings.get(folded(label), instrument)) is not instrument:
                    place = f"{_place(registry, instrument)}, action `{name}`"
                    yield Finding(
                        place, f"the label “{label}” already means `{meant.id}`", "Reword the label."
                    )


def _shared_labels(registry: Registry) -> Iterator[Finding]:
    for declared in registry.declarations:
        for part, labels in _label_sets(declared):
            first: dict[str, str] = {}
            for name, label in labels.items():
                for wording in _wordings(label):
                    if (other := first.setdefault(folded(wording), name)) != name:
                        place = f"{_place(registry, declared)}, {part} `{name}`"
                        rule = f"the label “{wording}” already means `{other}`"
                        yield Finding(place, rule, "Give each a label of its own.")


def _retired_names(registry: Registry, project: Path) -> Iterator[Finding]:
    retired = [(word, _as_name(word), d) for d in registry.declarations for word in d.retired]
    for place, text, key in _names(registry, project):
        spoken = folded(text)
        for word, pattern, declared in retired:
            # A knob called `deck` may be labelled “Deck”: that names the knob, not the instrument.
            if pattern.search(spoken) and folded(word) not in key.split("_"):
                fix = f"Call it “{declared.name.en}” or “{declared.name.zh}”."
                yield Finding(place, f"“{text}” uses the retired name “{word}”", fix)


def _as_name(word: str) -> re.Pattern[str]:
    """“Polls” and “Start a poll” name a thing; “Poll the server” does not. Chinese has no such signs."""
    escaped = re.escape(folded(word))
    return re.compile(rf"^(the )?{escaped}s?$|\b(an?|new) {escaped}\b" if word.isascii() else escaped)


def _names(registry: Registry, project: Path) -> Iterator[tuple[str, str, str]]:
    """Each text that names something: its place, its wording and, for a label, the key that it labels."""
    for declared in registry.declarations:
        place = _place(registry, declared)
        for name in {folded(name): name for name in (declared.id, *_wordings(declared.name))}.values():
            yield place, name, ""
        for part, labels in _label_sets(declared):
            for key, label in labels.items():
                for wording in _wordings(label):
                    yield f"{place}, {part} `{key}`", wording, "" if part == "action" else key
    for path in [*sorted(project.glob("README*.md")), *sorted(project.glob("docs/**/*.md"))]:
        for line, heading in headings(path.read_text(encoding="utf-8-sig")):
            yield f"{path.relative_to(project).as_posix()}:{line}", heading, ""


def _label_sets(declared: Declaration) -> Iterator[tuple[str, dict[str, Text]]]:
    """Labels that a person sees side by side, each set by the keys that they stand for."""
    forms: dict[str, Sequence[Field]] = {}
    if isinstance(declared, Instrument):
        yield "action", {name: action.label for name, action in declared.actions.items()}
        knobs: type[Knobs] = declared.knobs
        forms["knob"] = fields_of(knobs)
        forms |= {f"`{name}` field": fields_of(action) for name, action in declared.actions.items()}
    elif isinstance(declared, Cartridge):
        forms["dial"] = declared.dials
    for part, fields in forms.items():
        yield part, {field.name: field.label for field in fields}
        for field in fields:
            yield f"`{field.name}` choice", {choice.value: choice.label for choice in field.choices}


def _wordings(text: Text) -> list[str]:
    return list(dict.fromkeys(text[lang] for lang in LANGS))


def _place(registry: Registry, declared: Declaration) -> str:
    kind = next(
        kind
        for kind in ("instruments", "cartridges", "stages")
        if getattr(registry, kind).get(declared.id) is declared
    )
    return f"plugin {registry.origins[kind, declared.id]}, {kind[:-1]} `{declared.id}`"


CANON = Gate(
    "canon",
    Text(
        "Every plugin loads, with its names, contract and stages. Each name, synonym and label means one "
        "thing. No name, label or heading in the docs uses a retired name.",
        "每个插件都能加载，名称、契约和阶段齐全；每个名称、别名和标签只指一样东西；名称、标签和文档标题都不使用停用的叫法。",
    ),
    _run,
)
