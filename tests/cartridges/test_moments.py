from random import Random

import pytest

from tablehost_cartridges.practice import practice_move
from tests.cartridges.parlour import PAUSE, Table, flowing

JUDGE = {
    "kind": "ruling",
    "directive": "Judge it.",
    "choices": {"right": "Right", "wrong": "Wrong"},
    "default": "wrong",
    "stock": "Ruled {r.choice}.",
}
RIDDLE = {
    "kind": "compose",
    "directive": "Set a riddle.",
    "public": {"text": {"label": "Riddle"}, "hints": {"label": "Hints", "list": True}},
    "secret": {"solution": {"label": "Solution"}},
}
FILLED = {"text": "What has keys?", "hints": "black\r\nwhite", "solution": "piano"}
CALL = {"kind": "voice", "directive": "Call it.", "stock": "Time to vote."}


def ruling(step=(), **more):
    got = "{r.choices}" if "each" in more else "{r.choice}"
    return flowing(
        {"set": {"known[players[0]]": "right"}},
        {"moment": "judge", "as": "r", **dict(step)},
        {"tell": f"Got {got} from {{r.by}}."},
        PAUSE,
        facts={"known": {"per_player": True}},
        moments={"judge": JUDGE | {"stock": f"Ruled {got}."} | more},
    )


def riddle(**more):
    return flowing(
        {"moment": "riddle", "as": "q"},
        {"tell": "{q.text} {q.hints}"},
        {"moment": "judge", "as": "r"},
        PAUSE,
        {"reveal": "q", "as": "shown"},
        {"tell": "It was {shown.solution}."},
        PAUSE,
        moments={"riddle": RIDDLE | more, "judge": JUDGE | {"key": {"solution": "q.solution"}}},
    )


@pytest.mark.parametrize("model", [True, False])
def test_the_hosts_remark_replaces_the_stock_line(model):
    table = Table(ruling(), model=model).start(**{} if model else {"host": "s3"})
    host = table.game()["host"]
    moment = table.sheet(host).move["moment"]
    assert table.refused("s2", "answer", moment=moment, choice="right").code == "not_host"
    assert "right, wrong" in str(table.refused(host, "answer", moment=moment, choice="maybe").message)
    table.answer(host, choice="right", text="Just so.")
    assert table.lines()[-2:] == ["Just so.", f"Got Right from {table.room.seats[host].name}."]


@pytest.mark.parametrize("failure", ["skip", "time", "leave"])
def test_a_ruling_passes_to_the_stand_in_and_then_to_its_default(failure):
    table = Table(ruling()).load(host="s3").do("s1", "stand_in", seat="s2").do("s1", "start")
    assert table.sheet("s2") is None
    {
        "skip": lambda: table.answer("s3", skip=True),
        "time": lambda: table.wait(45),
        "leave": lambda: table.do("s3", "leave"),
    }[failure]()
    table.restart()
    assert table.sheet("s2").owed
    table.wait(45)
    assert table.lines()[-2:] == ["Ruled Wrong.", "Got Wrong from —."]


def test_a_stand_in_who_leaves_hands_the_moment_to_the_next():
    table = Table(ruling()).start().do("s1", "leave")
    assert table.game()["stand_in"] == "s2"
    assert table.answer("s2", choice="right").lines()[-1] == "Got Right from Bo."


def test_by_asks_a_player_and_a_practice_player_answers():
    table = Table(ruling({"by": "minds"}) | {"players": {"min": 2, "max": 4, "minds": 1}}).start()
    table.send("s4", practice_move(table.requests("s4"), Random(1)))
    assert table.lines()[-1].endswith("from Practice 1.")


def test_each_asks_only_about_the_unsettled_and_the_founder_can_overrule():
    table = Table(ruling(each="living", settled="known", stakes=True)).start()
    assert [field.name for field in table.sheet("s1").fields] == ["s2", "s3", "text"]
    table.answer("s1", s2="wrong", s3="wrong").wait(4)
    table.restart()
    assert [each["choice"] for each in table.game()["standing"]["rulings"]] == ["right", "wrong", "wrong"]
    assert table.refused("s2", "overrule", player="s2", choice="right").code == "not_yours"
    table.do("s1", "overrule", player="s3", choice="right").wait(5)
    assert "Ann: Right, Bo: Wrong, Cy: Right" in table.lines()[-1]
    assert table.refused("s1", "overrule", player="s2", choice="right").code == "moment_passed"


def test_a_settled_ruling_asks_nobody():
    assert Table(ruling(settled="right")).start().lines()[-1] == "Got Right from —."


def test_the_envelope_comes_first_and_its_author_stops_competing_until_it_opens():
    table = Table(riddle()).start()
    moment = table.sheet("s1").move["moment"]
    assert table.refused("s1", "answer", moment=moment, **FILLED).code == "accept_first"
    table.answer("s1", accept=True)
    assert "Solution" in str(
        table.refused("s1", "answer", moment=moment, **FILLED | {"solution": " "}).message
    )
    table.answer("s1", **FILLED).restart()
    order = [
        type(event).__name__ for _, event in table.ledger if "piano" in repr(event) or "keys?" in repr(event)
    ]
    assert order.index("Armed") < order.index("Posted")
    assert table.lines()[-1] == "What has keys? black, white"
    assert table.game()["keyholders"] == ["s1"]
    assert "piano" not in table.seen("s2")
    table.answer("s1", choice="right").wait(50)
    assert table.lines()[-1] == "It was piano."
    assert table.game()["keyholders"] == []


def test_a_playing_stand_in_sees_a_key_only_after_accepting():
    table = Table(riddle(), model=True).start().answer("s4", **FILLED)
    assert table.sheet("s4").secrets == ("piano",)
    table.answer("s4", skip=True)
    assert "piano" not in table.seen("s1")
    assert table.game()["keyholders"] == []
    assert table.answer("s1", accept=True).sheet("s1").facts == {"solution": "piano"}
    assert table.game()["keyholders"] == ["s1"]


def test_a_default_is_sealed_too_and_an_abort_opens_it():
    table = Table(riddle(default=FILLED)).start().answer("s1", skip=True)
    assert "piano" not in table.seen("s1")
    assert "piano" in table.do("s1", "abort").seen("s2")
    assert table.sheet("s1") is None
    assert table.room.game.over


@pytest.mark.parametrize("line", [{"text": "Psst."}, {"skip": True}])
def test_a_private_line_stays_private(line):
    book = flowing({"moment": "call"}, PAUSE, moments={"call": CALL | {"to": "players[1]", "stock": "Psst."}})
    table = Table(book, model=True).start().answer("s4", **line)
    assert [seat for seat in (None, "s1", "s2", "s3") if "Psst." in table.lines(seat)] == ["s2"]


@pytest.mark.parametrize("abort", [False, True])
def test_a_call_to_vote_is_not_made_after_the_vote(abort):
    vote = {"vote": {"who": "living", "options": "living", "seconds": 10}}
    table = Table(flowing({"moment": "call"}, vote, PAUSE, moments={"call": CALL}), model=True).start()
    table.do("s1", "abort") if abort else table.wait(10)
    assert table.sheet("s4") is None
    table.wait(100)
    assert "Time to vote." not in table.lines()


def test_moments_that_nobody_answers_fold_the_game():
    loop = {"repeat": 100, "do": [{"moment": "judge", "as": "r"}]}
    table = Table(flowing(loop, moments={"judge": JUDGE})).start()
    table.wait(700)
    assert "ten minutes" in table.game()["verdict"]


@pytest.mark.parametrize(
    ("scores", "kept"), [({}, {"s1": 1}), ({"scores": "points"}, {"s1": 3, "s2": 3, "s3": 3})]
)
def test_an_ending_keeps_its_scores(scores, kept):
    ending = {"verdict": "Done.", "winners": "players[0]"} | scores
    table = Table(
        flowing(endings={"done": ending}, facts={"points": {"per_player": True, "start": 3}})
    ).start()
    assert table.game()["scores"] == kept
    assert [e.facts["scores"] for _, e in table.ledger if getattr(e, "what", "") == "ending"] == [kept]


@pytest.mark.parametrize("door", ["founder", "table", "deserted"])
@pytest.mark.parametrize("during", ["compose", "ruling", "standing"])
def test_every_door_ends_a_game_once_in_the_middle_of_a_moment(during, door):
    book = riddle()
    book["moments"]["judge"]["stakes"] = True
    table = Table(book, model=True).start()
    if during != "compose":
        table.answer("s4", **FILLED)
    if during == "standing":
        table.answer("s4", choice="right")
    for seat in {"founder": ["s1"], "table": ["s2", "s3"], "deserted": ["s1", "s2", "s3"]}[door]:
        table.do(seat, "leave" if door == "deserted" else "abort")
    table.wait(300)
    assert (table.game()["phase"], table.game()["standing"], table.sheet("s4")) == ("aborted", None, None)
    assert [e.facts["why"] for _, e in table.ledger if getattr(e, "what", "") == "ending"] == [door]
    assert ("piano" in table.seen(None)) == (during != "compose")


def test_the_final_reveal_keeps_pads_and_anonymous_authors_hidden():
    ideas = {"deposit": {"who": "living", "anon": True, "reveal": "'creator'", "seconds": 60}}
    table = Table(flowing(ideas, PAUSE), people=4).start()
    table.do("s2", "arm", kind="pad", knobs={"text": "my suspicion"})
    for n, seat in enumerate(table.room.seats):
        table.send(seat, next(r for r in table.requests(seat) if r.owed).move | {"text": f"idea {n}"})
    table.do("s1", "abort")
    (card,) = (card for card in table.view("s1").cards if card["kind"] == "deposit")
    assert [set(entry) for entry in card["entries"]] == [{"text", "salt", "hash"}] * 4
    assert "my suspicion" in table.seen("s2")
    assert "my suspicion" not in table.seen("s1")
