import hashlib
import re
import subprocess
from contextlib import closing
from random import Random

import pytest

from tablehost import plain
from tablehost.ledger.rows import Write
from tablehost.ledger.sqlite import SQLiteLedger

CARD = "deposit#1"
AUTHORED = rb'"seat":"s\d+","value":\{"text":"%s'


def stored(path):
    """Read by another process: closing the file in this one would drop SQLite's locks on it."""
    return subprocess.check_output(["cat", path, f"{path}-wal"])


def test_who_wrote_what_changes_nothing_that_others_see_or_that_is_kept(seated):
    def played(authors):
        table, sights = seated(5), []
        table.arm("deposit", anon=True, entries=2, who=["s2", "s3", "s4"], reveal="creator")
        for seat, text in zip(authors, ("ant", "bee", "cat"), strict=True):
            table.touch(seat, CARD, "deposit", text=text)
            sights += [table.view("s1"), table.view(None)]
        table.do("reveal", CARD)
        return sights, [table.view(seat) for seat in table.room.seats], table.ledger, table.result(CARD)

    assert played(["s2", "s3", "s2"]) == played(["s4", "s2", "s4"])


def test_the_order_of_arrival_is_lost(seated):
    orders = set()
    for seed in range(40):
        table = seated(3, seed)
        table.arm("deposit", anon=True)
        for seat in table.room.seats:
            table.touch(seat, CARD, "deposit", text=f"by {seat}")
        orders.add(table.result(CARD).texts)
    assert len(orders) == 6


def test_the_one_author_left_is_not_exposed(table):
    table.arm("deposit", anon=True, who=["s2", "s3"])
    table.touch("s2", CARD, "deposit", text="zebra")
    table.send("s3", {"do": "leave"})
    assert table.card("s1", CARD)["state"] == "sealed"
    assert not table.do("reveal", CARD).ok
    assert "zebra" not in str(plain(table.view("s1"), "en"))
    assert table.result(CARD).texts == ()


def test_even_the_last_author_can_check_their_entry(server):
    clients = server.party("Ann", "Bo", "Cy")
    clients[0].do("arm", kind="deposit", knobs={"anon": True})
    proofs = {}
    for n, client in enumerate(clients):
        assert not any(proof in client.get().text for proof in proofs)
        answer = client.do("touch", id="m", target=CARD, action="deposit", text=f"idea {n}")
        proofs[answer["proof"]] = f"idea {n}"
    entries = clients[0].get("/export?format=json").json["stream"][-1]["card"]["entries"]
    assert {
        hashlib.sha256((e["salt"] + e["text"]).encode()).hexdigest(): e["text"] for e in entries
    } == proofs
    assert all(entry.keys() == {"text", "salt", "hash"} for entry in entries)


@pytest.mark.parametrize("ending", ["close", "reveal", "away"])
def test_the_stores_bytes_lose_the_authors_while_other_cards_stay_open(server, ending):
    clients, chance = server.party("Ann", "Bo", "Cy", "Di"), Random(ending)
    words = ("ant", "bee", "cat")
    for word in words:
        knobs = {"anon": True, "entries": 20, "reveal": "creator"}
        clients[0].do("arm", kind="deposit", title=word, knobs=knobs)
    for n in range(6):
        for client in clients:
            for number, word in enumerate(words, 1):
                text = word + "x" * chance.randrange(600)
                client.do("touch", id=f"{word}{n}", target=f"deposit#{number}", action="deposit", text=text)
        server.advance(1)
    for number, word in enumerate(words, 1):
        assert re.search(AUTHORED % word.encode(), stored(server.path))
        clients[0].do(ending, target=f"deposit#{number}")
        assert not re.search(AUTHORED % word.encode(), stored(server.path))
    assert b'"proof"' not in stored(server.path)


def test_no_stale_copy_of_an_entry_outlives_its_card_in_a_busy_store(tmp_path):
    path, chance, cards = tmp_path / "rooms.db", Random(1), list(range(6))
    with closing(SQLiteLedger(path)) as ledger:
        for fresh in range(6, 106):
            drawn = chance.choices(cards, k=40)
            held = [(f"d#{n}", b"<<%d>>" % n + b"x" * chance.randrange(20, 300)) for n in drawn]
            ledger.commit([Write("R", 0, 1.0, held=held)])
            closed = cards.pop(chance.randrange(6))
            cards.append(fresh)
            ledger.commit([Write("R", 0, 1.0, released=[f"d#{closed}"])])
            assert b"<<%d>>" % closed not in stored(path)
        assert b"<<%d>>" % next(n for n in drawn if n != closed) in stored(path)


@pytest.mark.parametrize(
    ("kind", "action", "answer"),
    [("deposit", "deposit", {"text": "A"}), ("vote", "pick", {"options": ["A"]})],
)
def test_leaving_does_not_show_whether_the_leaver_had_answered(seated, kind, action, answer):
    def played(author):
        table = seated()
        table.arm(kind, anon=True, options=["A", "B"])
        assert table.touch(author, f"{kind}#1", action, **answer).ok
        table.send("s2", {"do": "leave"})
        before = table.view("s1")
        table.do("close", f"{kind}#1")
        return before, table.view("s1")

    assert played("s2") == played("s3")


def test_a_lone_anonymous_ballot_is_never_published(table):
    assert table.arm("vote", anon=True, options=["A", "B"], who=["s2"]).code == "not_anonymous"
    table.arm("vote", anon=True, options=["A", "B"], who=["s2", "s3"])
    table.send("s3", {"do": "leave"})
    table.touch("s2", "vote#1", "pick", options=["A"])
    card = table.card("s1", "vote#1")
    assert card["withheld"]
    assert not card.keys() & {"counts", "leaders", "abstained"}
    assert table.result("vote#1").leaders == ()
    table.arm("deposit", anon=True, who=["s2", "s4"])
    table.touch("s2", CARD, "deposit", text="zebra")
    table.send("s4", {"do": "leave"})
    assert "Put it away" in str(table.do("reveal", CARD))
