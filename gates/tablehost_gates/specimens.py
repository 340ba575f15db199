"""A sound instrument and a sound cartridge, for the gates' cases to plant faults in."""

from typing import Annotated, Any

from tablehost import Action, Case, Clause, Instrument, Knobs, Label, Text


def both(en: str, zh: str = "") -> Text:
    """A planted text. Written as `Text(…)`, the gates would find its fault in this package."""
    return Text(en, zh)


class _Strike(Action):
    label = Text("Strike", "敲")


def knobs(**labels: Text) -> type[Knobs]:
    blanks = {name: Annotated[int, Label(label.en, label.zh)] for name, label in labels.items()}
    return type("Planted", (Knobs,), {"__annotations__": blanks})


def struck_once(trial: Any) -> bool:
    return len(trial.card.entries) <= 1


def instrument(name: str, finds: str | None, form: type[Knobs] = Knobs, **changes: object) -> Case:
    """A case of one instrument, sound but for `changes`."""

    class Specimen(Instrument[form, None, _Strike]):  # type: ignore[valid-type]
        id = "specimen"
        name = Text("Specimen gong", "样本锣")
        summary = Text("Strike it once.", "敲一下。")
        retired = ("tocsin", "警锣")
        contract = (Clause("once", Text("It is struck once.", "只敲一次。"), struck_once),)
        stages = {"open": ("closed",), "closed": ()}
        actions = {"strike": _Strike}

    specimen = Specimen()
    vars(specimen).update({part.removesuffix("_"): value for part, value in changes.items()})
    return Case(name, finds, registers={"instruments": [specimen]})


_CARTRIDGE = """\
id: specimen_game
name: {en: Specimen game, zh: 样本游戏}
summary: {en: A toast., zh: 祝酒。}
players: {min: 2, max: 4}
minutes: 1
rules: {en: Listen., zh: 请听。}
brief: {en: Host it., zh: 请主持。}
contract:
  ends: {text: {en: It ends once., zh: 只结束一次。}, law: one_ending}
moments:
  toast:
    kind: voice
    directive: {en: Greet the table., zh: 向大家问好。}
    stock: {en: "Hello, {living}.", zh: "{living}，你们好。"}
flow:
  toasting:
    name: {en: Toast, zh: 祝酒}
    steps:
      - {moment: toast}
      - {end: done}
endings:
  done: {verdict: {en: Cheers., zh: 干杯。}}
"""


def cartridge(name: str, finds: str | None, old: str = "", new: str = "", *, shelved: bool = True) -> Case:
    """A case of one cartridge, sound but that `old` is replaced with `new`."""
    path = "shelf/specimen.yaml" if shelved else "specimen.yaml"
    return Case(name, finds, {path: _CARTRIDGE.replace(old, new)}, {"cartridges": [path] if shelved else []})


def package(name: str, finds: str | None, code: str = "", card: str = "") -> Case:
    """A case of a plugin's folder, with this code and this template."""
    return Case(name, finds, {"specimen/__init__.py": code, "specimen/card.html": card})
