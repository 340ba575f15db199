"""Tablehost, boardgame.io and Colyseus on one workload: die rolls in rooms of six seats, each with a secret.

Needs Linux, two cores, Node.js and npm. docs/performance.md gives the method.
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

import click

from tests.bench.moves_trial import CONTENDERS, PEERS, install_peers, trial
from tests.bench.record import figure, record, record_option

MOST_RUNS = 5
SATURATED = 0.8
BUDGET_SECONDS = 174
MEASURES = {
    "moves_per_second": ("Moves/s", "{:,.0f}"),
    "cpu_ms": ("CPU ms a move", "{:.2f}"),
    "bytes": ("Bytes a move", "{:,.0f}"),
    "connection_kb": ("kB a connection", "{:.0f}"),
    "p50_ms": ("p50 ms", "{:.1f}"),
    "p99_ms": ("p99 ms", "{:.1f}"),
    "server_share": ("Server busy", "{:.0%}"),
    "generator_share": ("Generator busy", "{:.0%}"),
}


class Ratio(NamedTuple):
    measure: str
    ours: str
    theirs: str
    target: float | None = None

    @property
    def key(self):
        return f"{self.measure}.{self.ours}_to_{self.theirs}"

    def met(self, value):
        return value >= self.target if self.measure == "moves_per_second" else value <= self.target


RATIOS = (
    Ratio("moves_per_second", "json", "memory", 2),
    Ratio("moves_per_second", "json", "flatfile", 7),
    Ratio("moves_per_second", "html", "memory", 1),
    Ratio("moves_per_second", "json", "colyseus"),
    Ratio("cpu_ms", "json", "memory"),
    Ratio("bytes", "json", "memory", 0.25),
    Ratio("connection_kb", "json", "memory", 1),
    Ratio("p99_ms", "json", "memory", 2),
)


def _rounds(runs):
    """As many as were asked for, or as fit in the budget."""
    began = time.monotonic()
    for run in range(1, (runs or MOST_RUNS) + 1):
        yield run
        if not runs and (time.monotonic() - began) * (run + 1) / run > BUDGET_SECONDS:
            return


def summarise(trials):
    servers = {
        name: {measure: statistics.median(run[measure] for run in runs) for measure in MEASURES}
        for name, runs in trials.items()
    }
    ratios = {
        ratio: servers[ratio.ours][ratio.measure] / servers[ratio.theirs][ratio.measure]
        for ratio in RATIOS
        if ratio.ours in servers and servers.get(ratio.theirs, {}).get(ratio.measure, 0) > 0
    }
    return servers, ratios


def show(servers, ratios):
    click.echo(" " * 24 + "".join(f"  {heading:>7}" for heading, _ in MEASURES.values()))
    for name, found in servers.items():
        cells = (
            f"  {shown.format(found[key]):>{max(len(head), 7)}}" for key, (head, shown) in MEASURES.items()
        )
        click.echo(f"{CONTENDERS[name].label:24}" + "".join(cells))
    click.echo()
    for ratio, value in ratios.items():
        pair = f"{CONTENDERS[ratio.ours].label} / {CONTENDERS[ratio.theirs].label}"
        verdict = (
            f"  target {ratio.target:g}: {'met' if ratio.met(value) else 'missed'}" if ratio.target else ""
        )
        click.echo(f"{MEASURES[ratio.measure][0]:17}{pair:43}{value:6.2f}{verdict}")


def figures(method, trials, servers, ratios):
    found = {key: figure(value, "{}") for key, value in method.items()}
    for name, medians in servers.items():
        found |= {
            f"{name}.{key}": figure(round(value, 4), MEASURES[key][1]) for key, value in medians.items()
        }
        rates = [round(run["moves_per_second"]) for run in trials[name]]
        found[f"{name}.range"] = figure([min(rates), max(rates)], "{0[0]:,}–{0[1]:,}")
    for ratio, value in ratios.items():
        found[ratio.key] = figure(round(value, 4), "{:.2f}×")
        if ratio.target:
            found[f"{ratio.key}.met"] = figure(ratio.met(value), "✓" if ratio.met(value) else "✗")
    return found


@click.command(help=__doc__)
@click.option(
    "--only", multiple=True, type=click.Choice(list(CONTENDERS)), help="One server; repeat for more."
)
@click.option("--runs", type=click.IntRange(1), help="Of each server.  [default: up to 5, in three minutes]")
@click.option("--rooms", default=200, show_default=True, type=click.IntRange(2))
@click.option("--seconds", default=2.0, show_default=True, type=click.FloatRange(0.1), help="Of each phase.")
@click.option("--under", default="", metavar="COMMAND", help="Start each server through this, to profile it.")
@click.option("--json", "as_json", is_flag=True)
@record_option
def main(only, runs, rooms, seconds, under, as_json, recording):
    if sys.platform != "linux" or len(cores := sorted(os.sched_getaffinity(0))) < 2:
        raise click.ClickException("This needs Linux and two cores: one for the server, one for the load.")
    if recording and (only or under):
        raise click.UsageError("--record takes all servers from one plain run: leave out --only and --under.")
    install_peers()
    # The ends of the list, since neighbours can be two threads of one core.
    cores = cores[0], cores[-1]
    os.sched_setaffinity(0, {cores[1]})
    trials = {name: [] for name in only or CONTENDERS}
    for run in _rounds(runs):
        for name, done in trials.items():
            done.append(trial(CONTENDERS[name], rooms, seconds, cores, shlex.split(under)))
            rate = done[-1]["moves_per_second"]
            click.echo(f"Run {run}, {CONTENDERS[name].label}: {rate:,.0f} moves/s", err=True)
    os.sched_setaffinity(0, cores)
    servers, ratios = summarise(trials)
    for name, found in servers.items():
        if (busy := found["server_share"]) < SATURATED:
            warning = (
                f"{CONTENDERS[name].label} was busy only {busy:.0%} of the time, so its rate may be low."
            )
            click.echo(f"{warning} Is anything else running?", err=True)
    versions = json.loads((PEERS / "package.json").read_bytes())["dependencies"]
    method = {"runs": run, "rooms": rooms, "seconds": seconds}
    method["node"] = subprocess.check_output(["node", "--version"], text=True).strip().lstrip("v")
    method |= {"boardgame": versions["boardgame.io"], "colyseus": versions["@colyseus/core"]}
    if recording:
        record("moves", figures(method, trials, servers, ratios))
    if as_json:
        named = {ratio.key: value for ratio, value in ratios.items()}
        click.echo(json.dumps(method | {"servers": servers, "ratios": named, "trials": trials}, indent=2))
    else:
        show(servers, ratios)


if __name__ == "__main__":
    main()
