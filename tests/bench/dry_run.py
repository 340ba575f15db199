"""Dry runs a second on one core, audit included, by the CPU time of this process."""

import json
import statistics
import time

import click

from tablehost import load_registry
from tablehost_cartridges.dry_run import dry_run
from tests.bench.record import figure, record, record_option


@click.command(help=__doc__)
@click.argument("cartridge", default="undercover")
@click.option("--players", default=6, show_default=True)
@click.option("--games", default=200, show_default=True, help="Games in each run.")
@click.option("--runs", default=5, show_default=True)
@click.option("--json", "as_json", is_flag=True)
@record_option
def main(cartridge, players, games, runs, as_json, recording):
    if recording and (cartridge, players, games, runs) != ("undercover", 6, 200, 5):
        raise click.UsageError("the published figure is of the defaults, so --record takes no other setting")
    registry = load_registry()
    rates = []
    for seed in range(runs):
        began = time.process_time()
        report = dry_run(registry, registry.cartridges[cartridge], games, seed, players)
        rates.append(round(games / (time.process_time() - began), 1))
        if report.violations:
            raise click.ClickException(report.violations[0].cause)
    median = statistics.median(rates)
    if recording:
        record("dry_run", {"games_per_second": figure(median, "{:,.0f}")})
    if as_json:
        setup = {"cartridge": cartridge, "players": players, "games": games}
        click.echo(json.dumps(setup | {"games_per_second": median, "runs": rates}, indent=2))
    else:
        click.echo(f"{cartridge}, {players} players: {median} games a second (median of {rates})")


if __name__ == "__main__":
    main()
