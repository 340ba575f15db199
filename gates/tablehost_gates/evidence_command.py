"""`tablehost evidence`."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import click

from tablehost import Registry
from tablehost_gates.evidence import RECORD, Evidence
from tablehost_gates.fresh import stale
from tablehost_gates.scoreboard import FILE, MARK, own, publish


@click.command()
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--check", is_flag=True, help="Write nothing, and fail if a fresh run disagrees with the record."
)
@click.pass_obj
def evidence(registry: Registry, folder: Path, check: bool) -> None:
    """Run the checks of the project in FOLDER, and write its record and docs/scoreboard.md."""
    if faults := "".join(f"\n  {fault}" for fault in registry.all_faults):
        raise click.ClickException(f"The record would leave out a plugin. Mend or uninstall it:{faults}")
    if not find_spec("hypothesis"):
        raise click.ClickException("The checks need Hypothesis. Run `pip install hypothesis`.")
    try:
        (_check if check else _write)(registry, folder)
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from None


def _write(registry: Registry, folder: Path) -> None:
    page, record = folder / FILE, folder / RECORD
    if page.exists() and not record.exists() and MARK.encode() not in page.read_bytes():
        raise ValueError(f"{page} was not written by this command, which would replace it. Rename it.")
    found, failed = _measured(registry, folder)
    record.parent.mkdir(parents=True, exist_ok=True)
    record.write_text(found.text, encoding="utf-8", newline="\n")
    publish(registry, folder)
    click.echo(f"Wrote {record} and {page}.")
    if failed:
        raise click.ClickException("The checks above failed, and are recorded as failing.")


def _check(registry: Registry, folder: Path) -> None:
    if not (folder / RECORD).exists():
        raise ValueError(
            f"There is no {folder / RECORD}. Run `tablehost evidence`, and commit what it writes."
        )
    recorded = Evidence.read(folder / RECORD)
    found, _ = _measured(registry, folder)
    changes = [*_changes("", recorded.model_dump(mode="json"), found.model_dump(mode="json"))]
    if changes := changes or [f"{finding.place}: {finding.rule}" for finding in stale(registry, folder)]:
        lines = "".join(f"\n  {change}" for change in changes)
        raise ValueError(f"A fresh run disagrees with the record:{lines}\nRun `tablehost evidence`.")
    click.echo("A fresh run agrees with the record.")


def _measured(registry: Registry, folder: Path) -> tuple[Evidence, bool]:
    # Imported here, so that other commands do not wait for the kit and the exam to load.
    from tablehost_gates.evidence_run import measure

    plugins = own(registry, folder)
    click.echo(f"Checking contracts ({len(plugins)}), gates and the exam's invariants…", err=True)
    run = measure(registry, plugins, folder)
    for cause in run.causes:
        click.echo(f"Failing: {cause}")
    return run.evidence, bool(run.causes)


def _changes(place: str, old: object, new: object) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes(f"{place} {key}".strip(), old.get(key), new.get(key))
    elif old is None or new is None:
        yield f"{place}: {'not in the record' if old is None else 'in the record, but gone'}"
    elif old != new and place.endswith(" digest"):
        yield f"{place.removesuffix(' digest')}: changed since it was recorded"
    elif old != new:
        yield f"{place}: recorded as {old}, now {new}"
