"""The process that handles cartridges which people bring. It can be killed, and holds up no room."""

import os
import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import Struct

from tablehost.plugins.declaration import Fault
from tablehost.plugins.director import BrokenCartridge, DryRun
from tablehost.plugins.model import Failure
from tablehost.plugins.registry import Registry, load_registry
from tablehost.refusal import Refusal
from tablehost.text import Lang, Text

Tell = Callable[[Text], None]


class Lid(Struct, frozen=True):
    """What a shelf shows of a cartridge."""

    id: str
    name: Text
    summary: Text
    rules: Text
    players: tuple[int, int]
    minutes: int
    needs_model: bool


@dataclass(frozen=True)
class Review:
    faults: Sequence[Fault] = ()
    lid: Lid | None = None
    stages: Mapping[str, Sequence[str]] | None = None
    phase_names: Mapping[str, Text] | None = None
    run: DryRun | None = None

    @property
    def passed(self) -> bool:
        return bool(self.run and not self.run.violations)


def check(registry: Registry, tell: Tell, source: str) -> Review:
    try:
        cartridge = registry.read_source(source)
    except BrokenCartridge as broken:
        return Review(broken.faults)
    lid = Lid(*(getattr(cartridge, part) for part in Lid.__struct_fields__))
    return Review((), lid, dict(cartridge.stages), dict(cartridge.phase_names))


def dry_run(registry: Registry, tell: Tell, source: str, lang: Lang) -> Review:
    if (review := check(registry, tell, source)).faults:
        return review
    return replace(review, run=registry.reader.dry_run(registry.read_source(source), registry, lang))


def draft(registry: Registry, tell: Tell, rulebook: str) -> str:
    return registry.reader.draft(rulebook, registry, tell)


def serve() -> None:
    """Do each job that comes on standard input, until the server closes it."""
    out, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(kind: str, value: object) -> None:
        out.write(pickle.dumps((kind, value)))
        out.flush()

    registry = load_registry()
    if hasattr(os, "nice"):
        os.nice(5)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        job, arguments = pickle.load(sys.stdin.buffer)
        try:
            send("done", job(registry, lambda text: send("progress", text), *arguments))
        except Failure as failure:
            send("failed", failure.cause)
        except Refusal as refusal:
            send("failed", refusal.message)
