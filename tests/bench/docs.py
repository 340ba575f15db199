"""CPU time of `gates` and of the docs build, alone and with more plugins installed.

Each extra plugin is a package of its own, as `tablehost new instrument` writes it.
"""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.bench.record import ROOT, figure, record, record_option

BIN = Path(sys.executable).parent
EXTRA = (0, 50, 100)


def install(count, folder):
    """Into `folder`, for PYTHONPATH."""
    subprocess.run(
        [BIN / "tablehost", "new", "instrument", "gong"], cwd=folder, check=True, capture_output=True
    )
    code = (folder / "gong/tablehost_gong/__init__.py").read_text("utf-8")
    for number in range(count):
        module = f"gong{number}"
        files = {
            f"{module}/__init__.py": code.replace("gong", module).replace("Gong", module.title()),
            f"{module}-1.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n",
            f"{module}-1.dist-info/entry_points.txt": f"[tablehost]\n{module} = {module}\n",
        }
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text, "utf-8")


def cpu_seconds(command, folder):
    before = os.times()
    environ = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(command, cwd=ROOT, env=environ, capture_output=True, text=True, check=False)
    after = os.times()
    # A finding costs nothing in time, but a gate that crashed has skipped its work.
    ran = done.returncode == 0 or ("\nFailed: " in done.stdout and "the gate stopped" not in done.stdout)
    if not ran:
        raise click.ClickException(done.stdout + done.stderr)
    return after.children_user + after.children_system - before.children_user - before.children_system


@click.command(help=__doc__)
@click.option("--runs", default=3, show_default=True, type=click.IntRange(min=1))
@click.option("--json", "as_json", is_flag=True)
@record_option
def main(runs, as_json, recording):
    seconds = {}
    for count in EXTRA:
        with TemporaryDirectory() as name:
            folder = Path(name)
            install(count, folder)
            build = [BIN / "tablehost", "docs", "build", "--out", folder / "out"]
            for key, command in {"gates": [BIN / "gates"], "build": build}.items():
                median = statistics.median(cpu_seconds(command, folder) for _ in range(runs))
                seconds[f"{key}_with_{count}"] = round(median, 2)
                click.echo(f"{key}, {count} more plugins: {median:.1f} s", err=as_json)
    if recording:
        record("docs", {key: figure(value, "{:.1f} s") for key, value in seconds.items()})
    if as_json:
        click.echo(json.dumps(seconds, indent=2))


if __name__ == "__main__":
    main()
