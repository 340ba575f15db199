"""A small instrument and a way to load it, for tests of the core that need a stranger's plugin."""

import sys
from types import ModuleType

from tablehost import Action, Change, Clause, Instrument, Knobs, Setup, Text, hookimpl, load_registry


class BuzzerKnobs(Knobs):
    fail: str = ""


class Buzz(Action):
    label = Text("Buzz")


class Buzzer(Instrument[BuzzerKnobs, None, Buzz]):
    id = "buzzer"
    name = Text("Buzzer")
    summary = Text("Shows who buzzed, in order.")
    contract = (Clause("once", Text("Each seat buzzes once."), lambda trial: bool(trial)),)
    stages = {"open": ("closed",), "closed": ()}
    actions = {"buzz": Buzz}

    def arm(self, knobs, scene):
        return Setup(who=scene.everyone, data=object() if knobs.fail == "store" else None)

    def touch(self, card, action, scene):
        if card.knobs.fail == "touch":
            raise RuntimeError("the secret is swordfish")
        return Change(state="exploded") if card.knobs.fail == "stage" else super().touch(card, action, scene)

    def close(self, card, why, scene):
        if card.knobs.fail == "close":
            raise RuntimeError("cannot close")
        return super().close(card, why, scene)

    def show(self, card):
        if card.knobs.fail == "show":
            raise RuntimeError("cannot show")
        return {"order": [entry.seat for entry in card.entries]}


def plugin(**kinds):
    """A plugin that registers these objects: `plugin(instruments=[...])`."""

    def hook(items):
        return hookimpl(lambda: items)

    return type("Plugin", (), {f"register_{k}": staticmethod(hook(items)) for k, items in kinds.items()})()


def registry_with(**kinds):
    return load_registry({"stranger": plugin(**kinds)})


def module_beside(folder, file, content):
    """A `__module__` for an instrument whose template or style is this file."""
    (folder / file).write_bytes(content)
    module = sys.modules[folder.name] = ModuleType(folder.name)
    module.__file__ = str(folder / "__init__.py")
    return folder.name
