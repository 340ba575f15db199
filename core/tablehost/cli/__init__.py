"""The `tablehost` command."""

import gc

import click

from tablehost.cli.backup import backup
from tablehost.cli.move import move_store
from tablehost.cli.new import instrument
from tablehost.cli.plugins import plugins
from tablehost.cli.serve import serve
from tablehost.plugins.registry import Registry, load_registry


def group(registry: Registry) -> click.Group:
    """The core's commands and the plugins', each handed the registry as its context's object."""
    tablehost = click.Group(
        "tablehost",
        help="A web room for party games and gatherings.",
        context_settings={"obj": registry, "help_option_names": ["-h", "--help"]},
    )
    new = click.Group("new", help="Start something of your own from a working example.")
    for name, command in registry.commands.items():
        (new if name.startswith("new ") else tablehost).add_command(command, name.removeprefix("new "))
    # The core's go in last, so that no plugin replaces one.
    new.add_command(instrument)
    for command in (serve, backup, move_store, plugins, new):
        tablehost.add_command(command)
    return click.version_option(package_name="tablehost")(tablehost)


def main() -> None:
    # What the plugins build lasts as long as the process, so no collection need ever look at it.
    gc.disable()
    registry = load_registry()
    gc.freeze()
    gc.enable()
    group(registry)()
