"""`gates --selftest`: each gate must report its planted faults, and pass its clean cases."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

from tablehost import Case, Finding, Gate, Registry, hookimpl

PLUGIN = "planted"


@dataclass(frozen=True)
class Verdict:
    """How a gate did on its cases."""

    planted: int
    caught: int
    clean: int
    passed: int
    findings: Sequence[Finding]


def selftest(gate: Gate, registry: Registry) -> Verdict:
    place = f"plugin {registry.origins['gates', gate.id]}"
    try:
        cases = list(gate.cases())
        # What is already wrong with the installed plugins neither catches a fault nor spoils a clean case.
        known = set(_findings(gate, registry, Case("nothing")))
    except Exception as error:
        return Verdict(0, 0, 0, 0, [Finding(place, f"the self-test stopped at {error!r}", "Mend the gate.")])
    planted = [_miss(gate, registry, case, known) for case in cases if case.finds is not None]
    clean = [_miss(gate, registry, case, known) for case in cases if case.finds is None]
    findings = [Finding(place, miss, "Mend the gate or the case.") for miss in planted + clean if miss]
    if len(planted) < 2 or not clean:
        rule = f"it has {len(planted)} planted fault(s) and {len(clean)} clean case(s)"
        findings.append(Finding(place, rule, "Give the Gate `cases`: two that it `finds`, and a clean one."))
    return Verdict(len(planted), planted.count(None), len(clean), clean.count(None), findings)


def _miss(gate: Gate, registry: Registry, case: Case, known: set[Finding]) -> str | None:
    try:
        new = [f"{f.place}: {f.rule}" for f in _findings(gate, registry, case) if f not in known]
    except Exception as error:
        return f"the case “{case.name}” stopped at {type(error).__name__}: {error}"
    if case.finds is None:
        return f"the clean case “{case.name}” was reported: {new[0]}" if new else None
    if not case.finds.strip():
        return f"the planted fault “{case.name}” does not say what it `finds`"
    if any(case.finds in finding for finding in new):
        return None
    return (
        f"the planted fault “{case.name}” should find “{case.finds}”, and found {next(iter(new), 'nothing')}"
    )


def _findings(gate: Gate, registry: Registry, case: Case) -> list[Finding]:
    with TemporaryDirectory() as folder:
        project = Path(folder)
        for name, text in case.files.items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_bytes(text.encode())
        kinds = {**case.registers, "cartridges": [project / n for n in case.registers.get("cartridges", ())]}
        planted = registry.with_plugin(PLUGIN, SimpleNamespace(**dict(_hooks(kinds))))
        if case.prepare:
            case.prepare(planted, project)
        findings = list(gate.run(planted, project))
        # A plugin that was refused is not seen by most gates, so its clean case would pass for no reason.
        refused = [fault for fault in planted.all_faults if fault not in registry.all_faults]
        if refused and case.finds is None:
            raise ValueError(f"its plugin was refused: {refused[0].cause}")
        return findings


def _hooks(kinds: Mapping[str, Sequence[Any]]) -> Iterator[tuple[str, object]]:
    def hook(items: Sequence[Any]) -> object:
        return hookimpl(lambda: items)

    for kind, items in kinds.items():
        yield f"register_{kind}", hook(items)
