"""`tablehost verify`: the deposits in an export, checked without the server."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec

from tablehost_instruments.deposit.holding import SALT_BYTES, hash_of


class _Entry(msgspec.Struct):
    hash: str
    seat: str | None = None
    text: str | None = None
    salt: str | None = None


class _Deposit(msgspec.Struct):
    handle: str
    state: str
    count: int
    entries: list[_Entry]
    anon: bool = False
    mine: list[_Entry] = []


class _Seat(msgspec.Struct):
    id: str
    name: str


class _Line(msgspec.Struct):
    card: dict[str, Any] | None = None


class _Export(msgspec.Struct):
    room: str
    seats: list[_Seat]
    former: list[_Seat]
    stream: list[_Line]
    cards: list[dict[str, Any]]
    commitments: dict[str, list[_Entry]]


_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("export", type=_FILE)
@click.option("--against", type=_FILE, multiple=True, help="An export of the room that you saved yourself.")
@click.option("--hash", "noted", multiple=True, help="A hash that you noted at submission, or its start.")
def verify(export: Path, against: tuple[Path, ...], noted: tuple[str, ...]) -> None:
    """Check a JSON export's deposits against the hashes published at submission.

    Someone who rewrites an entry and every copy of its hash is caught only by --against or --hash.
    """
    file, deposits = _read(export)
    names = {seat.id: seat.name for seat in (*file.former, *file.seats)}
    faults = [fault for deposit in deposits for fault in _unproved(deposit, file, names)]
    held = defaultdict[str, set[tuple[str | None, str]]](set)
    for deposit in deposits:
        held[deposit.handle].update((entry.seat, entry.hash) for entry in deposit.entries)
    witnesses = [(export, file, deposits), *((path, *_read(path)) for path in against)]
    for path, witness, seen in witnesses:
        if witness.room != file.room:
            raise click.ClickException(f"{path} is an export of another room.")
        # An anonymous entry's hash went to its author alone, and is listed only at the reveal.
        listed = {deposit.handle for deposit in deposits if deposit.anon and deposit.entries}
        own = [(d.handle, d.mine) for d in seen if d.handle in listed]
        faults += [
            f"{_called(handle, entry, names)}: it was published in {path.name}, and is missing or changed"
            for handle, entries in (*witness.commitments.items(), *own)
            for entry in entries
            if (entry.seat, entry.hash) not in held[handle]
        ]
    hashes = [digest for entries in held.values() for _, digest in entries]
    faults += [
        f"no entry has the hash {start!r}"
        for start in noted
        if not (typed := "".join(start.lower().split()).rstrip("…"))
        or not any(digest.startswith(typed) for digest in hashes)
    ]
    if faults:
        raise click.ClickException("\n  ".join(["the export fails its proofs.", *dict.fromkeys(faults)]))
    opened = {entry.hash for deposit in deposits for entry in deposit.entries if entry.text is not None}
    click.echo(f"Entries that match their hashes: {len(opened)}. Still sealed: {len(hashes) - len(opened)}.")


def _read(path: Path) -> tuple[_Export, list[_Deposit]]:
    try:
        file = msgspec.json.decode(path.read_text("utf-8-sig"), type=_Export)
        cards = [*(line.card for line in file.stream if line.card), *file.cards]
        return file, msgspec.convert([c for c in cards if c.get("kind") == "deposit"], list[_Deposit])
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise click.ClickException(f"{path} is not a room's JSON export: {error}") from None


def _unproved(deposit: _Deposit, file: _Export, names: dict[str, str]) -> Iterator[str]:
    published = {(entry.seat, entry.hash) for entry in file.commitments.get(deposit.handle, ())}
    for number, entry in enumerate(deposit.entries, 1):
        called = f"{_called(deposit.handle, entry, names)}, entry {number}"
        if (entry.seat, entry.hash) not in published:
            yield f"{called}: this hash was not published for this author"
        if entry.text is None and deposit.state != "revealed":
            continue
        # With a longer salt, the start of the text could be moved into it and the hash would still match.
        salt = entry.salt or ""
        if entry.text is None or len(salt) != 2 * SALT_BYTES or hash_of(salt, entry.text) != entry.hash:
            yield f"{called}: the text does not match its hash"
    distinct = len({entry.hash for entry in deposit.entries})
    if (deposit.entries or not deposit.anon) and not distinct == len(deposit.entries) == deposit.count:
        yield f"{deposit.handle!r}: it took {deposit.count} entries and lists {len(deposit.entries)}"


def _called(handle: str, entry: _Entry, names: dict[str, str]) -> str:
    author = names.get(entry.seat, entry.seat) if entry.seat else "anonymous"
    # A doctored file must not be able to steer the terminal.
    return "".join(filter(str.isprintable, f"{handle} by {author} ({entry.hash[:8]})"))
