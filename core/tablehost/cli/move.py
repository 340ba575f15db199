"""`tablehost move-store`."""

from contextlib import closing, suppress

import click

from tablehost.ledger.opening import is_url, open_postgres, path_of
from tablehost.ledger.rows import LedgerError


@click.command("move-store")
@click.argument("source")
@click.argument("target")
def move_store(source: str, target: str) -> None:
    """Move all rooms from the SQLite file SOURCE to the postgresql:// URL TARGET."""
    if is_url(source) or not is_url(target):
        raise click.UsageError("Give the SQLite file first, and then the postgresql:// URL.")
    if not (path := path_of(source)).is_file():
        raise click.ClickException(f"There is no database at {path}.")
    try:
        with closing(open_postgres(target)) as ledger:
            from tablehost.ledger.moving import move
            from tablehost.web.operator_key import stored_key

            counts = move(path, ledger)
            click.echo(
                f"Copied to {ledger.place} and checked. Rooms: {counts['rooms']:,}."
                f" Turns: {counts['turns']:,}. Shelved cartridges: {counts['shelves']:,}."
            )
            key, kept = path.with_name(f"{path.name}.key"), False
            with suppress(OSError, ValueError, LedgerError):
                kept = key.is_file() and ledger.operator_key(old := stored_key(key)) == old
    except LedgerError as error:
        # This command has no --db to choose another with.
        raise click.ClickException(
            str(error).replace(", or choose another --db", " first").replace(" Choose another with --db.", "")
        ) from None
    link = "and so does the operator's link" if kept else "but the server will print another operator's link"
    click.echo(f"Serve with that URL as --db. Seats keep working, {link}.")
    click.echo(f"{path} still holds the rooms and their secrets. Delete it once you no longer need it.")
