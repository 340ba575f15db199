"""Handles, titles, caps and rights, as a program meets them through the HTTP API."""

import pytest

from tablehost import limits

AB = {"options": ["A", "B"]}


@pytest.fixture
def seats(serve):
    return serve(moves_per_second=1000).party("Ann", "Bo", "Cy", "Dee")


def vote(client, title=None, **more):
    return client.do("arm", kind="vote", title=title, knobs=AB, **more)["handle"]


def refused(client, do, naming="", **fields):
    """The code of a refusal, which in each language has to mention `naming`."""
    en, zh = (client.post({"do": do, **fields}, **{"Accept-Language": lang}) for lang in ("en", "zh"))
    assert 400 <= en.status < 500
    assert en.json["code"] == zh.json["code"]
    assert "。" in zh.json["message"]
    assert "。" not in en.json["message"]
    assert naming in en.json["message"]
    assert naming in zh.json["message"]
    return en.json["code"]


def handles(client):
    return [card["handle"] for card in client.view()["cards"]]


def test_a_handle_is_never_reused_wasted_or_guessed_at(seats):
    ann = seats[0]
    ann.do("away", target=vote(ann))
    assert refused(ann, "arm", kind="vote", knobs={}) == "bad_value"
    assert ann.do("arm", kind="clock", knobs={})["handle"] == "clock#1"
    ann.server.restart()
    assert vote(ann) == "vote#2"
    for stale in ("vote#1", "vote#3", "vote", "投票#2", ""):
        assert refused(ann, "close", "vote#2", target=stale) == "unknown_handle"


def test_titles_tell_open_cards_of_one_kind_apart(seats):
    ann, bo, *_ = seats
    vote(ann, "head start")
    for title, code in ((None, "title_needed"), ("  ", "title_needed"), (" HEAD   START", "title_taken")):
        assert refused(bo, "arm", "vote#1", kind="vote", title=title, knobs=AB) == code
    vote(bo, "headstart")
    bo.do("arm", kind="deposit", title="head start", knobs={})
    ann.do("close", target="vote#1")
    assert vote(bo, "Head start") == "vote#3"


def test_the_cap_spares_panels_envelopes_and_private_cards(seats):
    ann, bo, cy, _ = seats
    opened = [vote(ann, str(n)) for n in range(limits.OPEN_CARDS.most)]
    assert refused(bo, "arm", opened[-1], kind="deposit", knobs={}) == "table_full"
    for kind in ("board", "pad", "deposit"):
        bo.do("arm", kind=kind, knobs={"text": "words"})
    assert vote(bo, "0", audience=[cy.seat]) == "s2+s3/vote#1"
    assert refused(ann, "close", target="s2+s3/vote#1") == "unknown_handle"
    ann.do("close", target=opened[0])
    assert vote(bo, "again") == f"vote#{len(opened) + 1}"


def test_the_cards_that_finished_last_stay(seats):
    ann = seats[0]
    slow = vote(ann, "slow")
    quick = []
    for _ in range(limits.FINISHED_CARDS.most + 1):
        quick.append(vote(ann, "quick"))
        ann.do("close", target=quick[-1])
    ann.do("close", target=slow)
    assert handles(ann) == [slow, *quick[2:]]
    assert sum(line["kind"] == "record" for line in ann.view()["stream"]) == len(quick) + 1


def test_rights_pass_to_the_founder_and_then_to_the_longest_seated(seats):
    ann, bo, cy, dee = seats
    deal = cy.do("arm", kind="deal", knobs={"deck": "a, b, c, d"})["handle"]

    def can(*clients):
        return [client.card(deal).get("can", []) for client in clients]

    every = ["close", "reveal", "away"]
    assert can(ann, bo, cy) == [["close", "away"], [], every]
    assert refused(ann, "reveal", "Cy", target=deal) == "not_yours"
    assert refused(bo, "away", "Ann", target=deal) == "not_yours"
    cy.do("leave")
    assert can(ann, bo) == [every, []]
    ann.do("leave")
    assert refused(dee, "reveal", "Bo", target=deal) == "not_yours"
    bo.do("reveal", target=deal)
    assert dee.card(deal)["state"] == "revealed"


def test_a_private_cards_rights_stay_within_its_audience(seats):
    ann, bo, cy, dee = seats
    assert (
        refused(bo, "arm", "Ann", kind="vote", audience=["s3"], knobs={**AB, "who": ["s1"]})
        == "outside_audience"
    )
    handle = vote(bo, audience=[dee.seat, cy.seat])
    bo.do("leave")
    assert refused(dee, "close", "Cy", target=handle) == "not_yours"
    cy.do("close", target=handle)
    assert "vote" not in ann.get().text


def test_a_chinese_refusal_has_no_english_wording(seats):
    def message(**fields):
        return (
            seats[0]
            .post({"do": "arm", "kind": "deal", **fields}, **{"Accept-Language": "zh"})
            .json["message"]
        )

    assert message(title="x" * (limits.TITLE.most + 1)).startswith("标题")
    assert "'blind'、'others'" in message(knobs={"deck": "a x4", "visibility": "some"})


def test_held_cards_leave_room_for_ordinary_ones(seats):
    ann = seats[0]
    for _ in range(limits.HELD_CARDS.most):
        ann.do("arm", kind="roll", knobs={"visibility": "own"})
    assert refused(ann, "arm", kind="roll", knobs={"visibility": "own"}) == "too_many_held"
    assert vote(ann) == "vote#1"


def test_an_invisible_title_tells_nothing_apart(seats):
    vote(seats[0])
    assert refused(seats[0], "arm", kind="vote", knobs=AB, title="\u200b") == "title_needed"
