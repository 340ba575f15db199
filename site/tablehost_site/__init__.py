"""The living docs: a site built from the written manual and from what the installed plugins declare."""

import click

from tablehost import hookimpl
from tablehost_site.command import docs


@hookimpl
def register_commands() -> list[click.Command]:
    return [docs]
