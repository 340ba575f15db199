"""The gate against example speech: one example in a directive makes every persona say the same line."""

from collections.abc import Iterator
from pathlib import Path

from tablehost import EXAMPLE_SPEECH, Cartridge, Case, Finding, Gate, Registry, Text, has_example_speech
from tablehost_gates.declared import declared_in
from tablehost_gates.specimens import cartridge

_FIX = "Cut the example. A line for when the host gives none belongs in `stock`."


def _run(registry: Registry, project: Path) -> Iterator[Finding]:
    declared = declared_in(registry, project)
    # The device refuses such a cartridge. Another director may have let one through.
    yield from (Finding(f.place, f.cause, _FIX) for f in declared.broken if EXAMPLE_SPEECH in f.cause)
    for each, place in declared.places.items():
        for path, text in each.texts() if isinstance(each, Cartridge) else ():
            if path.endswith(".directive") and has_example_speech(text):
                yield Finding(f"{place}, `{path}`", EXAMPLE_SPEECH, _FIX)


def _let_through(registry: Registry, project: Path) -> None:
    directive = Text("Greet them, for example warmly.", "向大家问好。")
    vars(registry.cartridges["specimen_game"])["texts"] = lambda: [("toast.directive", directive)]


def _cases() -> Iterator[Case]:
    found = "specimen.yaml:13: a directive holds no example speech"
    yield cartridge("a quoted line", found, "Greet the table.", "Say “Welcome to the table”.")
    yield cartridge("an example in Chinese", found, "向大家问好。", "向大家问好，比如说声晚上好。")
    sound = cartridge("a directive of obligations", None)
    yield Case(
        "a lenient director", "`toast.directive`: a directive", sound.files, sound.registers, _let_through
    )
    yield sound
    yield cartridge("a quoted stock line", None, "Hello, {living}.", "“Good evening to {living}”")


NO_EXAMPLE_SPEECH = Gate(
    "no-example-speech",
    Text("No moment's directive holds example speech.", "任何环节的指示里都没有示范台词。"),
    _run,
    _cases,
)
