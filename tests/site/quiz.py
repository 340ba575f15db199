"""A third party's plugin, for the tests of the site and the gates."""

from types import SimpleNamespace
from typing import Annotated, Literal

from tablehost import Action, Clause, Instrument, Knobs, Label, Seconds, Text, hookimpl, load_registry


class BuzzerKnobs(Knobs):
    seconds: Annotated[Seconds, Label("Time to answer", "作答时间")] = 30
    sound: Annotated[
        Literal["horn", "chime"],
        Label("Sound", "声音", choices={"horn": Text("Horn", "喇叭"), "chime": Text("Chime", "风铃")}),
    ] = "horn"


class Press(Action):
    label = Text("Press", "按下")


def first_press_wins(evidence):
    """Compares the winner with the earliest entry."""
    return evidence.winner == evidence.entries[0].seat


class Buzzer(Instrument[BuzzerKnobs, None, Press]):
    def __init__(self, **changes):
        self.id = "buzzer"
        self.name = Text("Buzzer", "抢答器")
        self.summary = Text("The fastest finger answers.", "谁手快谁回答。")
        self.synonyms = ("klaxon", "电铃")
        self.retired = ("hooter", "汽笛")
        self.contract = (Clause("first", Text("The first press wins.", "先按者胜。"), first_press_wins),)
        self.stages = {"open": ("closed",), "closed": ()}
        self.actions = {"press": Press}
        vars(self).update(changes)


def plugin(*instruments, **kinds):
    def hook(items):
        return hookimpl(lambda: items)

    kinds["instruments"] = instruments
    return SimpleNamespace(**{f"register_{kind}": hook(items) for kind, items in kinds.items()})


def alone(*instruments, **kinds):
    """A registry of this plugin and no other."""
    return load_registry({"quiz": plugin(*instruments, **kinds)}, installed=False)
