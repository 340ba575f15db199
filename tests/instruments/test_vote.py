import pytest

from tablehost import Text

LUNCH = ["Noodles", "Salad", "Dumplings"]
SEATS = ["s1", "s2", "s3", "s4"]


def pick(table, seat, *options):
    return table.touch(seat, "vote#1", "pick", options=list(options))


def test_standings_come_only_after_your_own_pick(table):
    table.arm("vote", options=LUNCH)
    pick(table, "s1", "Salad")
    assert table.card("s1", "vote#1")["counts"] == {"Noodles": 0, "Salad": 1, "Dumplings": 0}
    assert "counts" not in table.card("s2", "vote#1")
    assert pick(table, "s1", "Noodles").code == "already_in"


@pytest.mark.parametrize(
    ("ballots", "leaders", "top", "abstained", "silent"),
    [
        ("a b c d e", "abcde", None, 0, ()),
        ("a a b b c", "ab", None, 0, ()),
        ("- - - - -", "", None, 5, ()),
        ("a", "a", "a", 0, ("s2", "s3", "s4", "s5")),
        ("- - a a", "a", "a", 2, ("s5",)),
        ("", "", None, 0, ("s1", "s2", "s3", "s4", "s5")),
    ],
)
def test_every_ballot_has_a_declared_outcome(seated, ballots, leaders, top, abstained, silent):
    table = seated(5)
    table.arm("vote", options=list("abcde"), abstain=True)
    for number, ballot in enumerate(ballots.split(), 1):
        assert pick(table, f"s{number}", *ballot.strip("-")).ok
    table.wait(600)
    result = table.result("vote#1")
    assert table.card(None, "vote#1")["state"] == "closed"
    assert (result.leaders, result.top, result.tied) == (tuple(leaders), top, len(leaders) > 1)
    assert (result.abstained, result.silent) == (abstained, silent)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ([], "pick_needed"),
        (["Soup"], "unknown_option"),
        (["Salad", "salad"], "duplicate_pick"),
        (LUNCH, "too_many_picks"),
    ],
)
def test_a_bad_ballot_is_refused_and_can_be_cast_again(table, options, code):
    table.arm("vote", options=LUNCH, multi=2)
    assert pick(table, "s2", *options).code == code
    assert pick(table, "s2", "dumplings", " ＳＡＬＡＤ").ok
    assert table.result("vote#1").picks == {"s2": ("Salad", "Dumplings")}


@pytest.mark.parametrize(
    ("knobs", "field"), [({"options": "Tea\r\n\r\n TEA"}, "options"), ({"multi": True}, "multi")]
)
def test_knobs_that_would_be_misread_are_refused(table, knobs, field):
    answer = table.arm("vote", **{"options": LUNCH} | knobs)
    assert (answer.ok, answer.field) == (False, field)


def test_a_pick_may_use_a_label_that_names_one_option(table):
    table.arm("vote", options=SEATS)
    table.amend("vote#1", labels={"s1": Text("Wolf", "狼"), "s2": Text("Twin"), "s3": Text("twin")})
    assert pick(table, "s4", "twin").code == "unknown_option"
    assert pick(table, "s4", "狼").ok
    assert table.result("vote#1").top == "s1"
    assert table.card("s2", "vote#1")["requests"][0]["fields"][0]["choices"][0]["label"] == "Wolf"


def test_not_self_leaves_you_off_your_own_ballot(table):
    table.arm("vote", options=SEATS, not_self=True)
    for seat in SEATS:
        [request] = table.requests(seat)
        assert [choice.value for choice in request.fields[0].choices] == [s for s in SEATS if s != seat]
        assert table.view(seat).requests == [request]
        assert pick(table, seat, seat).code == "not_self"


def test_a_seat_with_no_legal_ballot_is_not_awaited(table):
    table.arm("vote", options=["s2"], not_self=True)
    assert table.card(None, "vote#1")["awaiting"] == ["s1", "s3", "s4"]


def test_the_last_voter_leaving_closes_the_vote_and_a_leavers_ballot_counts(table):
    table.arm("vote", options=LUNCH, who=["s2", "s3"])
    pick(table, "s2", "Salad")
    for seat in ("s2", "s3"):
        table.send(seat, {"do": "leave"})
    assert table.card(None, "vote#1")["picks"] == {"s2": ["Salad"]}


def test_an_anonymous_vote_ends_with_counts_alone(table):
    table.arm("vote", options=LUNCH, anon=True, seconds=30)
    pick(table, "s2", "Salad")
    assert "counts" not in table.card("s2", "vote#1")
    table.wait(30)
    result = table.result("vote#1")
    assert (result.top, result.picks, result.silent) == ("Salad", {}, ())


def test_a_large_vote_is_counted_once_for_all_who_look(seated):
    table = seated(200)
    table.arm("vote", options=LUNCH)
    for number in range(1, 200):
        pick(table, f"s{number}", LUNCH[number % 3])
    counts = [table.view(f"s{number}").cards[0]["counts"] for number in range(1, 200)]
    assert counts[0] == {"Noodles": 66, "Salad": 67, "Dumplings": 66}
    assert all(seen is counts[0] for seen in counts)


@pytest.mark.parametrize("typed", ["Yes, please", " yes,  PLEASE"])
def test_an_option_with_a_comma_can_be_picked_as_text(table, typed):
    table.arm("vote", options=["Yes, please", "No"], who=["s2"])
    assert table.touch("s2", "vote#1", "pick", options=typed).ok
    assert table.result("vote#1").top == "Yes, please"
