"""The `gates` command."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from tablehost import Finding, Gate, Registry, load_registry
from tablehost_gates.selftest import selftest


@click.command()
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, metavar="GATE", help="Run only this gate. May be repeated.")
@click.option("--selftest", "testing", is_flag=True, help="Try each gate on planted faults and clean cases.")
@click.pass_obj
def main(registry: Registry | None, folder: Path, only: tuple[str, ...], testing: bool) -> None:
    """Lint the installed plugins, and the README and docs/ of the project in FOLDER."""
    registry = registry or load_registry()
    if not registry.gates:
        faults = "".join(f"\n  {fault}" for fault in registry.all_faults)
        raise click.ClickException(
            f"No gate is installed, so nothing was checked. Reinstall Tablehost.{faults}"
        )
    if unknown := [name for name in only if name not in registry.gates]:
        message = f"there is no gate `{unknown[0]}`. The gates are: {', '.join(registry.gates)}."
        raise click.BadParameter(message, param_hint="--only")
    gates = [gate for gate in registry.gates.values() if not only or gate.id in only]
    failed = []
    for gate in gates:
        if findings := _tested(gate, registry) if testing else list(_findings(gate, registry, folder)):
            failed.append(gate.id)
        for finding in findings:
            click.echo(f"{finding.place}\n  {gate.id}: {finding.rule}\n  fix: {finding.fix}\n")
    passed = [gate.id for gate in gates if gate.id not in failed]
    click.echo(
        "; ".join(
            f"{how}: {', '.join(names)}" for how, names in [("Failed", failed), ("Passed", passed)] if names
        )
    )
    if failed:
        raise SystemExit(1)


def _tested(gate: Gate, registry: Registry) -> Sequence[Finding]:
    verdict = selftest(gate, registry)
    click.echo(
        f"{gate.id}: caught {verdict.caught} of {verdict.planted} planted faults, "
        f"passed {verdict.passed} of {verdict.clean} clean cases"
    )
    return verdict.findings


def _findings(gate: Gate, registry: Registry, folder: Path) -> Iterator[Finding]:
    """A gate that crashes fails, and costs the others nothing."""
    try:
        yield from gate.run(registry, folder)
    except Exception as error:
        place = f"plugin {registry.origins['gates', gate.id]}"
        yield Finding(
            place, f"the gate stopped at {type(error).__name__}: {error}", "Mend the gate or its input."
        )
