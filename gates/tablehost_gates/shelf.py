"""The shelf gate."""

from collections.abc import Iterator
from pathlib import Path

from tablehost import Case, Finding, Gate, Registry, Text
from tablehost_gates.declared import declared_in
from tablehost_gates.specimens import cartridge


def _run(registry: Registry, project: Path) -> Iterator[Finding]:
    for fault in declared_in(registry, project).broken:
        yield Finding(fault.place, fault.cause, "Mend the cartridge; `tablehost check FILE` tries it alone.")


def _cases() -> Iterator[Case]:
    yield cartridge("an undeclared moment", "unknown moment `roast`", "moment: toast", "moment: roast")
    yield cartridge("an undeclared fact", "`nobody_knows`", "{living}", "{nobody_knows}")
    yield cartridge("a file in the folder", "unknown ending `gone`", "end: done", "end: gone", shelved=False)
    yield cartridge("a sound cartridge", None)
    yield Case("another tool's YAML", None, {"mkdocs.yaml": "site_name: Mine\n"})


SHELF = Gate(
    "shelf",
    Text(
        "Every cartridge on the shelf or in the project's folder passes its check.",
        "架上和项目目录里的每盘卡带都能通过检查。",
    ),
    _run,
    _cases,
)
