"""The `--db` option, for each command that takes it."""

import os

import click
import platformdirs


def _located(context: click.Context, option: click.Parameter, db: str | None) -> str:
    if not db:
        return str(platformdirs.user_data_path("tablehost", appauthor=False) / "rooms.db")
    return os.path.expanduser(db)  # noqa: PTH111 - Path's own raises for an unknown user


db_option = click.option(
    "--db",
    metavar="PATH_OR_URL",
    callback=_located,
    help="A SQLite file or a postgresql:// URL.  [default: rooms.db in your data folder]",
)
