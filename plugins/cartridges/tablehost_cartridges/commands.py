"""`tablehost check` and `tablehost dryrun`."""

import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from tablehost import LANGS, BrokenCartridge, Lang, Registry
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.document import unknown
from tablehost_cartridges.dry_run import Report, dry_run, show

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
@click.option("--lang", type=click.Choice(LANGS), help="One room language, in place of both.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--show", "shown", is_flag=True, help="Print one undisturbed game as a playthrough.")
@click.option(
    "--game", type=click.IntRange(min=1), help="Show this game of the run, such as one that failed."
)
@click.option("--seat", type=click.IntRange(min=1), help="Show only what this player sees, counting from 1.")
@click.option("--hosted", is_flag=True, help="Show a game with a host, and what each moment gives them.")
@click.option("--dial", "dials", multiple=True, metavar="NAME=VALUE", help="Show a game with this setting.")
@click.pass_obj
def dryrun(
    registry: Registry,
    cartridge: str,
    games: int,
    seed: int,
    players: int | None,
    lang: Lang | None,
    as_json: bool,
    shown: bool,
    game: int | None,
    seat: int | None,
    hosted: bool,
    dials: tuple[str, ...],
) -> None:
    """Play whole games of CARTRIDGE (an id or a file) by chance, and audit each one."""
    found = _find(registry, cartridge)
    if not found.book.flow:
        click.echo(f"{found.id} has a brief and no flow: personas run it, so there is nothing to dry-run.")
        return
    least, most = found.players
    if players is not None and not least <= players <= most:
        raise click.BadParameter(f"{found.id} takes {least} to {most} players", param_hint="--players")
    if shown or game or seat or hosted or dials:
        if as_json or (game and (hosted or dials)):
            raise click.UsageError("a playthrough takes no --json, and --game takes no --hosted or --dial")
        settings = dict(_setting(found, dial) for dial in dials)
        viewer = f"s{seat}" if seat else None
        lines, report = show(
            registry, found, seed, players, lang, number=game, seat=viewer, hosted=hosted, dials=settings
        )
        if seat and seat > (count := max(report.players)):
            raise click.BadParameter(f"this game has {count} players", param_hint="--seat")
        click.echo("\n".join(lines))
        for violation in report.violations:
            click.echo(f"violation: {violation.cause}", err=True)
    else:
        began = time.perf_counter()
        report = dry_run(registry, found, games, seed, players, lang)
        seconds = time.perf_counter() - began
        if as_json:
            more = {"unreached": report.unreached, "seconds": round(seconds, 3)}
            click.echo(json.dumps(vars(report) | more, default=vars, indent=2))
        else:
            _print(report, seconds)
    if report.violations:
        raise SystemExit(1)


def _setting(cartridge: FlowCartridge, typed: str) -> tuple[str, Any]:
    name, _, text = typed.partition("=")
    dials = cartridge.book.dials
    if name not in dials:
        raise click.BadParameter(unknown("dial", name, dials), param_hint="--dial")
    value = (
        int(text)
        if text.removeprefix("-").isdecimal()
        else {"true": True, "false": False}.get(text.lower(), text)
    )
    if not dials[name].allows(value):
        raise click.BadParameter(f"`{text}` is not one of the values of `{name}`", param_hint="--dial")
    return name, value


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
    least, most = min(report.players), max(report.players)
    click.echo(f"  players: {least}" + (f" to {most}" if most > least else ""))
    for part in ("endings", "aborts", "mishaps"):
        click.echo(f"  {part}: {tally(getattr(report, part))}")
    if report.moments:
        click.echo(f"  moments: {tally(report.moments)}")
    if report.unreached:
        click.echo(f"  never reached: {', '.join(report.unreached)}")
    for violation in report.violations[:SHOWN]:
        dials = "".join(f", {name}={value}" for name, value in violation.dials.items())
        click.echo(f"game {violation.game} ({violation.players} players{dials}): {violation.cause}", err=True)
    if len(report.violations) > SHOWN:
        click.echo(f"and {len(report.violations) - SHOWN} more; --json lists them all", err=True)
    if report.violations:
        click.echo(f"Add --game {report.violations[0].game} to read that game.", err=True)
