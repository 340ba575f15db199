"""The `tablehost` command."""

import click

from tablehost.cli.plugins import plugins
from tablehost.cli.serve import serve
from tablehost.plugins.registry import Registry, load_registry


def group(registry: Registry) -> click.Group:
    """The core's commands and the plugins', each handed the registry as its context's object."""
    tablehost = click.Group(
        "tablehost",
        [*registry.commands.values(), serve, plugins],
        help="A web room for party games and gatherings.",
        context_settings={"obj": registry, "help_option_names": ["-h", "--help"]},
    )
    return click.version_option(package_name="tablehost")(tablehost)


def main() -> None:
    group(load_registry())()
