"""The `gates` command."""

from collections.abc import Iterator
from pathlib import Path

import click

from tablehost import Finding, Gate, Registry, load_registry


@click.command()
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.pass_obj
def main(registry: Registry | None, folder: Path) -> None:
    """Lint the installed plugins, and the README and docs/ of the project in FOLDER."""
    registry = registry or load_registry()
    if not registry.gates:
        faults = "".join(f"\n  {fault}" for fault in registry.all_faults)
        raise click.ClickException(
            f"No gate is installed, so nothing was checked. Reinstall Tablehost.{faults}"
        )
    failed = []
    for gate in registry.gates.values():
        if findings := list(_findings(gate, registry, folder)):
            failed.append(gate.id)
        for finding in findings:
            click.echo(f"{finding.place}\n  {gate.id}: {finding.rule}\n  fix: {finding.fix}\n")
    passed = [name for name in registry.gates if name not in failed]
    click.echo(
        "; ".join(
            f"{how}: {', '.join(names)}" for how, names in [("Failed", failed), ("Passed", passed)] if names
        )
    )
    if failed:
        raise SystemExit(1)


def _findings(gate: Gate, registry: Registry, folder: Path) -> Iterator[Finding]:
    """A gate that crashes fails, and costs the others nothing."""
    try:
        yield from gate.run(registry, folder)
    except Exception as error:
        place = f"plugin {registry.origins['gates', gate.id]}"
        yield Finding(
            place, f"the gate stopped at {type(error).__name__}: {error}", "Mend the gate or its input."
        )
