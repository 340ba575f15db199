"""The `--db` option, for each command that takes it."""

import click
import platformdirs


def _located(context: click.Context, option: click.Parameter, db: str | None) -> str:
    return db or str(platformdirs.user_data_path("tablehost", appauthor=False) / "rooms.db")


db_option = click.option(
    "--db",
    metavar="PATH_OR_URL",
    callback=_located,
    help="A SQLite file or a postgresql:// URL.  [default: rooms.db in your data folder]",
)
