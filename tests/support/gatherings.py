"""Moves for the cartridges in which people write, talk and vote."""

from tablehost import Rehearsal, plain
from tests.support.cartridges import REGISTRY, card, send


def gathered(cartridge, people, host="house", lang="en", **dials):
    names = ["Ann", "Bo", "Cy", *(f"Guest {n}" for n in range(4, people + 1))][:people]
    return begin(Rehearsal(REGISTRY, names, lang=lang), cartridge, host, **dials)


def begin(table, cartridge, host, **dials):
    send(table, "s1", "load", cartridge=cartridge, host=host, dials=dials)
    for seat in table.room.seats:
        if seat != host:
            send(table, seat, "sit", playing=True)
    send(table, "s1", "start")
    return table


def game(table, seat=None):
    return plain(table.view(seat), "en")["game"]


def compose(table, seat, **blanks):
    sheets = [r for r in table.requests(seat) if {field.name for field in r.fields} == set(blanks)]
    send(table, seat, **[r for r in sheets if r.move["do"] == "answer"][-1].move, **blanks)


def put(table, seat, text):
    send(table, seat, "touch", target=card(table, "deposit").handle, action="deposit", text=text)


def finish(table):
    """Everyone who could still deposit says that they are done."""
    deposit = card(table, "deposit")
    for seat in REGISTRY.instruments["deposit"].awaits(deposit):
        send(table, seat, "touch", target=deposit.handle, action="done")


def pick(table, **picks):
    handle = card(table, "vote").handle
    for seat, options in picks.items():
        send(table, seat, "touch", target=handle, action="pick", options=options)
