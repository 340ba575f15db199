"""The canon gate: one name for each thing, and one thing for each name."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from tablehost import LANGS, Case, Declaration, Finding, Gate, Instrument, Registry, Text, folded
from tablehost_gates.declared import declared_in, label_sets, texts
from tablehost_gates.pages import pages
from tablehost_gates.retired import Retired
from tablehost_gates.sources import packages, written_in
from tablehost_gates.specimens import both, cartridge, instrument, knobs, package

Places = Mapping[Declaration, str]


def _run(registry: Registry, project: Path) -> Iterator[Finding]:
    places = declared_in(registry, project).places
    yield from _refused(registry)
    yield from _shared_words(places)
    yield from _shared_labels(places)
    yield from _retired_names(registry, project, places)


def _refused(registry: Registry) -> Iterator[Finding]:
    """Missing names, contracts and stages, and taken names. Cartridges are left to the shelf gate."""
    for kind, faults in registry.faults.items():
        if kind != "cartridges":
            for fault in faults:
                yield Finding(fault.place, fault.cause, "Mend the plugin, or uninstall it.")


def _shared_words(places: Places) -> Iterator[Finding]:
    meanings: dict[str, Declaration] = {}
    for declared, place in places.items():
        for name in (declared.id, *_wordings(declared.name)):
            if (meant := meanings.setdefault(folded(name), declared)) is not declared:
                yield Finding(place, f"the name “{name}” already means `{meant.id}`", "Rename one of them.")
    for declared, place in places.items():
        for synonym in declared.synonyms:
            if (meant := meanings.setdefault(folded(synonym), declared)) is not declared:
                rule = f"the synonym “{synonym}” already means `{meant.id}`"
                yield Finding(place, rule, "Drop the synonym from one of them.")
    for declared, place in places.items():
        for name, action in declared.actions.items() if isinstance(declared, Instrument) else ():
            for label in _wordings(action.label):
                if (meant := meanings.get(folded(label), declared)) is not declared:
                    rule = f"the label “{label}” already means `{meant.id}`"
                    yield Finding(f"{place}, action `{name}`", rule, "Reword the label.")


def _shared_labels(places: Places) -> Iterator[Finding]:
    for declared, place in places.items():
        for part, labels in label_sets(declared):
            first: dict[str, str] = {}
            for name, label in labels.items():
                for wording in _wordings(label):
                    if (other := first.setdefault(folded(wording), name)) != name:
                        rule = f"the label “{wording}” already means `{other}`"
                        yield Finding(f"{place}, {part} `{name}`", rule, "Give each a label of its own.")


def _retired_names(registry: Registry, project: Path, places: Places) -> Iterator[Finding]:
    retired = Retired(places)
    titles = [*_declared_titles(places)]
    prose = [
        (f"{place}, {part}", wording)
        for declared, place in places.items()
        for part, text in texts(declared)
        for wording in _wordings(text)
    ]
    known = {wording for _, wording in prose}
    for each in packages(registry, project):
        for text in written_in(each, project):
            for wording in {text.en: None, text.zh: None}:
                if text.in_template and len(wording.split()) <= 3:
                    titles.append((text.place, wording, ""))
                elif wording not in known:
                    prose.append((text.place, wording))
    for page in pages(project):
        for number, line in enumerate(page.prose, 1):
            if number in page.headings:
                titles.append((f"{page.name}:{number}", page.headings[number][1], ""))
            else:
                prose.append((f"{page.name}:{number}", line))
    titled = {wording for _, wording, _ in titles}
    uses = [(*use, True) for use in titles] + [(p, w, "", False) for p, w in prose if w not in titled]
    for place, wording, key, title in uses:
        for word, declared in retired.named_in(wording, title=title):
            # A knob called `deck` may be labelled “Deck”: that names the knob, not the instrument.
            if folded(word) not in key.split("_"):
                fix = f"Call it “{declared.name.en}” or “{declared.name.zh}”."
                yield Finding(place, f"“{wording[:120]}” uses the retired name “{word}”", fix)


def _declared_titles(places: Places) -> Iterator[tuple[str, str, str]]:
    """Each text that names something: its place, its wording and, for a label, the key that it labels."""
    for declared, place in places.items():
        for name in {folded(name): name for name in (declared.id, *_wordings(declared.name))}.values():
            yield place, name, ""
        for part, labels in label_sets(declared):
            for key, label in labels.items():
                for wording in _wordings(label):
                    yield f"{place}, {part} `{key}`", wording, "" if part == "action" else key


def _wordings(text: Text) -> list[str]:
    return list(dict.fromkeys(text[lang] for lang in LANGS))


def _cases() -> Iterator[Case]:
    def beside(case: Case) -> Case:
        """With the instrument that retired “tocsin” and “警锣”."""
        return replace(case, registers={**case.registers, **instrument("", None).registers})

    def page(name: str, finds: str | None, text: str) -> Case:
        return beside(Case(name, finds, {"docs/a.md": text}))

    used = "uses the retired name “tocsin”"
    twins = knobs(a=both("Time", "甲"), b=both("time", "乙"))
    yield instrument("no stages", "`stages` must map each stage", stages={})
    yield instrument("a taken kind", "the id is taken", id="vote")
    yield instrument("a taken synonym", "the synonym “ＶＯＴＥ” already means `vote`", synonyms=("ＶＯＴＥ",))
    yield instrument("twin labels", "the label “time” already means `a`", twins)
    yield cartridge("a taken name", "“投票” already means `vote`", "样本游戏", "投票", shelved=False)
    yield instrument("a retired name", f"“Tocsin” {used}", name_=both("Tocsin", "样本锣"))
    yield beside(package("in a template", f"card.html:1: “Tocsins” {used}", card='{{ t("Tocsins") }}'))
    yield beside(package("in a prompt", f"“Arm a tocsin now.” {used}", 'Text("Arm a tocsin now.")'))
    yield beside(cartridge("in a cartridge", "`rules`: “敲警锣。” uses", "请听。", "敲警锣。"))
    yield page("in a heading", f"docs/a.md:1: “The Tocsin” {used}", "# The *Tocsin*")
    yield page("in the docs", f"docs/a.md:2: “Tap the Tocsin.” {used}", "\nTap the Tocsin.")
    yield page("a word that names nothing", None, "As loud as a tocsin.\n\n`Tocsin`\n\n```\n# Tocsin\n```")
    yield instrument("a knob under its own name", None, knobs(tocsin=both("Tocsin", "音量")))


CANON = Gate(
    "canon",
    Text(
        "Every plugin loads, with its names, contract and stages. Each name, synonym and label means one "
        "thing. No retired word is used as a name in the interface, the prompts or the docs.",
        "每个插件都能加载，名称、契约和阶段齐全；每个名称、别名和标签只指一样东西；界面、提示词和文档都不使用停用的叫法。",
    ),
    _run,
    _cases,
)
