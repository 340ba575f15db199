import pytest
from msgspec.structs import replace

import tablehost_instruments
from tablehost import Rehearsal, load_registry, plain


class Table(Rehearsal):
    def arm(self, kind, seat="s1", **knobs):
        return self.send(seat, {"do": "arm", "kind": kind, "knobs": knobs})

    def do(self, verb, target, seat="s1"):
        return self.send(seat, {"do": verb, "target": target})

    def touch(self, seat, target, action, **fields):
        return self.send(seat, {"do": "touch", "target": target, "action": action, **fields})

    def card(self, seat, handle):
        return next(card for card in plain(self.view(seat).cards, "en") if card["handle"] == handle)

    def result(self, handle):
        card = self.room.cards[handle]
        return self.registry.instruments[card.kind].result(card)

    def amend(self, handle, **changes):
        """Give a card what only a game can: labels, or its obedience."""
        cards = self.room.cards | {handle: replace(self.room.cards[handle], **changes)}
        self.room = replace(self.room, cards=cards)


@pytest.fixture(scope="session")
def instruments():
    registry = load_registry({"instruments": tablehost_instruments}, installed=False)
    assert registry.all_faults == []
    return registry


@pytest.fixture
def seated(instruments):
    return lambda count=4, seed=0: Table(instruments, [f"P{n + 1}" for n in range(count)], seed=seed)


@pytest.fixture
def table(seated):
    return seated()
