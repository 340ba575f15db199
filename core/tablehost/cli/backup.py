"""`tablehost backup`."""

from pathlib import Path

import click

from tablehost.cli.database import db_option
from tablehost.ledger.backup import back_up
from tablehost.ledger.opening import is_url, path_of
from tablehost.ledger.rows import LedgerError


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@db_option
def backup(file: Path, db: str) -> None:
    """Copy all rooms to a new FILE. It is safe while serving."""
    if is_url(db):
        raise click.ClickException(
            "This command copies a SQLite file. For PostgreSQL, use:\n"
            "  pg_dump --format=custom --exclude-table-data='*.(held|receipts)' --file=FILE URL\n"
            "It leaves out the entries on open anonymous cards, which name their authors, and the receipts "
            "that would stop those being sent again."
        )
    try:
        made = back_up(path_of(db), file)
    except LedgerError as error:
        raise click.ClickException(str(error)) from None
    rooms = "1 room" if made.rooms == 1 else f"{made.rooms:,} rooms"
    click.echo(f"Saved and checked {rooms} in {file}. It holds hidden roles and pads, so keep it private.")
    if made.left_out:
        click.echo(
            f"Entries on open anonymous cards are left out ({made.left_out:,}), since they still name their "
            "authors. Back up again once those cards close."
        )
    click.echo("To restore it, copy it to a new name and give that to `tablehost serve --db`.")
