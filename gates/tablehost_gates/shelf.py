"""The shelf gate."""

from collections.abc import Iterator
from pathlib import Path

from tablehost import Finding, Gate, Registry, Text


def _refused_cartridges(registry: Registry, project: Path) -> Iterator[Finding]:
    # The registry has its director check each cartridge as it loads, and keeps what was wrong.
    for fault in registry.faults.get("cartridges", ()):
        yield Finding(fault.place, fault.cause, "Mend the cartridge; `tablehost check FILE` tries it alone.")


SHELF = Gate(
    "shelf",
    Text("Every cartridge on the shelf passes its check.", "架上的每盘卡带都能通过检查。"),
    _refused_cartridges,
)
