"""Whether a cartridge is fit for a shelf: it is checked, and then played by chance and audited."""

import time
from dataclasses import dataclass

from tablehost import BrokenCartridge, Fault, Registry
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.dry_run import Report, dry_run

GAMES = 40
PLACE = "cartridge"
_SECONDS = 20
_MOST_VIOLATIONS = 5
# Fewer games than this may all be aborted by their mishaps.
_ENOUGH_TO_END = 8


@dataclass(frozen=True)
class Verdict:
    faults: list[Fault]
    """From the check, each at `cartridge:LINE`, or else from the dry run."""
    cartridge: FlowCartridge | None = None
    """None if it failed the check."""
    report: Report | None = None
    """None if nothing was played: it failed the check, or has no flow."""

    @property
    def passed(self) -> bool:
        return not self.faults

    @property
    def unreached(self) -> list[str]:
        """Endings that no game came to. They are no fault, since chance seldom plays well."""
        return self.report.unreached if self.report else []


def vet(source: str, registry: Registry, games: int = GAMES) -> Verdict:
    """No further game is begun after a few violations or twenty seconds. The report says how many were."""
    try:
        cartridge = FlowCartridge(source, PLACE, registry.instruments)
    except BrokenCartridge as broken:
        return Verdict(list(broken.faults))
    if not cartridge.book.flow:
        return Verdict([], cartridge)
    deadline = time.monotonic() + _SECONDS

    def enough(report: Report) -> bool:
        return len(report.violations) >= _MOST_VIOLATIONS or time.monotonic() > deadline

    report = dry_run(registry, cartridge, games, seed=0, until=enough)
    return Verdict(_faults(report), cartridge, report)


def _faults(report: Report) -> list[Fault]:
    firsts: dict[str, Fault] = {}
    for violation in report.violations:
        dials = "".join(f", {name}={value}" for name, value in violation.dials.items())
        place = f"game {violation.game} ({violation.players} players{dials})"
        firsts.setdefault(violation.cause, Fault(place, violation.cause))
    if not firsts and report.games >= _ENOUGH_TO_END and not any(report.endings.values()):
        return [Fault("dry run", f"none of {report.games} games reached an ending; limit the rounds")]
    return list(firsts.values())[:_MOST_VIOLATIONS]
