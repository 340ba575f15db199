"""`tablehost check` and `tablehost dryrun`."""

import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from tablehost import BrokenCartridge, Registry
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.document import unknown
from tablehost_cartridges.dry_run import Report, dry_run

SHOWN = 10


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE...")
@click.pass_obj
def check(registry: Registry, files: tuple[Path, ...]) -> None:
    """Validate cartridges, giving the file, line and cause of each fault."""
    sound = True
    for path in files:
        try:
            cartridge = registry.read_cartridge(path)
        except BrokenCartridge as broken:
            click.echo(broken, err=True)
            sound = False
        else:
            click.echo(f"{path}: ok ({cartridge.id})")
    if not sound:
        raise SystemExit(1)


@click.command()
@click.argument("cartridge")
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True, help="Games to play.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed plays the same games.")
@click.option("--players", type=int, help="One player count, in place of all that the game allows.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.pass_obj
def dryrun(
    registry: Registry, cartridge: str, games: int, seed: int, players: int | None, as_json: bool
) -> None:
    """Play whole games of CARTRIDGE (an id or a file) with practice players, and check each one."""
    found = _find(registry, cartridge)
    least, most = found.players
    if players is not None and not least <= players <= most:
        raise click.BadParameter(f"{found.id} takes {least} to {most} players", param_hint="--players")
    began = time.perf_counter()
    report = dry_run(registry, found, games, seed, players)
    seconds = time.perf_counter() - began
    if as_json:
        click.echo(json.dumps(vars(report) | {"seconds": round(seconds, 3)}, default=vars, indent=2))
    else:
        _print(report, seconds)
    if report.violations:
        raise SystemExit(1)


def _find(registry: Registry, asked: str) -> FlowCartridge:
    found, path = registry.cartridges.get(asked), Path(asked)
    if found is None and not path.suffix:
        raise click.ClickException(unknown("cartridge", asked, registry.cartridges))
    try:
        found = found or registry.read_cartridge(path)
    except BrokenCartridge as broken:
        raise click.ClickException(str(broken)) from None
    if not isinstance(found, FlowCartridge):
        raise click.ClickException(f"`{asked}` is run by another director, so the device cannot play it")
    return found


def _print(report: Report, seconds: float) -> None:
    def tally(counts: Counter[Any]) -> str:
        return ", ".join(f"{name} ({count})" for name, count in counts.items()) or "none"

    click.echo(
        f"{report.cartridge}: {report.ended} of {report.games} games ended, "
        f"{len(report.violations)} violations ({seconds:.1f} s, seed {report.seed})"
    )
    for part in ("players", "endings", "aborts", "mishaps"):
        click.echo(f"  {part}: {tally(getattr(report, part))}")
    for violation in report.violations[:SHOWN]:
        dials = "".join(f", {name}={value}" for name, value in violation.dials.items())
        click.echo(f"game {violation.game} ({violation.players} players{dials}): {violation.cause}", err=True)
    if len(report.violations) > SHOWN:
        click.echo(f"and {len(report.violations) - SHOWN} more; --json lists them all", err=True)
