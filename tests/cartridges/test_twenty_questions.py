import json

import pytest

from tests.support.quiz import REGISTRY, Quiz


def hosted(answer="air", players=2, **options):
    table = Quiz("twenty_questions", players, hosted=True, **options)
    table.answer(table.host, hint="a thing", answer=answer)
    return table


def ask(table, seat, line, ruling=None, by=None):
    table.do(seat, "say", text=line)
    if ruling:
        table.answer(by or table.host, choice=ruling)


def rows(table):
    return table.card("board")["rows"]


def pick(table, option):
    table.do("s1", "touch", target=table.card("vote")["handle"], action="pick", options=[option])


def things():
    return REGISTRY.cartridges["twenty_questions"].book.content["things"].entries("en")


def drawn(table):
    (envelope,) = (card for card in table.room.cards.values() if card.kind == "deposit")
    return next(thing for thing in things() if envelope.entries[0].value.text in thing[:2])


def test_the_answer_is_sealed_before_any_question_counts():
    table = Quiz("twenty_questions", 2, hosted=True)
    ask(table, "s1", "Is it alive?")
    table.answer(table.host, hint="a thing", answer="marmalade")
    assert table.card("deposit")["state"] == "sealed"
    assert rows(table) == []
    ask(table, "s2", "Is it sweet?")
    assert "marmalade" in json.dumps(table.seen(table.host))
    assert "marmalade" not in json.dumps([table.seen(seat) for seat in ("s1", "s2", None)])


def test_each_ruling_goes_on_the_board_at_once():
    table = hosted()
    for n, ruling in enumerate(["yes", "no", "unclear", "not_applicable"], 1):
        ask(table, "s2", f"Question {n}?", ruling)
        assert rows(table)[0] == [str(n), f"Question {n}?", ruling]
    assert table.card("board")["labels"]["not_applicable"] == "Not applicable"
    assert "Questions left: 16" in table.card("board")["text"]


def test_table_talk_is_free_and_troubles_nobody():
    table = hosted()
    for line in ("hmm, an animal maybe", "air"):
        ask(table, "s2", line)
        assert not table.sheet(table.host)
    assert sum("That was table talk" in line for line in table.lines("s2")) == 1
    assert not any("That was table talk" in line for line in table.lines("s1"))
    ask(table, "s1", "Shall we ask if it flies?", "aside")
    assert (rows(table), table.game["phase"]) == ([], "ask")


@pytest.mark.parametrize("line", ["is it alive", "它是活的吗", "能不能吃", "会飞？"])
def test_a_question_is_known_by_more_than_its_mark(line):
    table = hosted()
    ask(table, "s2", line, "no")
    assert rows(table) == [["1", line, "no"]]


@pytest.mark.parametrize(
    ("answer", "guess"),
    [("St. Louis", "st louis"), ("air", "Is it AIR?"), ("owl", "it's an owl!"), ("猫", "是猫吗？")],
)
def test_the_house_settles_a_plain_right_guess(answer, guess):
    table = hosted(answer, players=1)
    ask(table, "s1", guess)
    table.wait(5)
    assert (table.game["winner"], table.game["winners"]) == ("solved", ["s1"])
    assert table.card("deposit")["state"] == "revealed"


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("air", "chair"),
        ("isle", "is it aisle?"),
        ("猫", "是熊猫吗？"),
        ("cat", "Is it bigger than a cat?"),
        ("cat", "dog, cat or fish?"),
    ],
)
def test_a_line_that_only_holds_the_answer_does_not_win(answer, line):
    table = hosted(answer, players=1)
    ask(table, "s1", line, "no")
    table.wait(5)
    assert (rows(table), table.game["over"]) == ([["1", line, "no"]], False)


def test_the_founder_can_overrule_a_win():
    table = hosted()
    ask(table, "s2", "A chair?", "right")
    table.do("s1", "overrule", choice="no")
    table.wait(5)
    assert (rows(table), table.game["phase"]) == ([["1", "A chair?", "no"]], "ask")


@pytest.mark.parametrize(("last", "ending"), [("no", "stumped"), ("right", "solved")])
def test_one_last_guess_follows_the_questions(last, ending):
    table = hosted(questions=5)
    for _ in range(5):
        ask(table, "s1", "Is it red?", "no")
    assert "last guess" in table.game["status"]
    ask(table, "s2", "Oxygen?", last)
    table.wait(5)
    assert table.game["winner"] == ending
    assert "air" in table.game["verdict"]


def test_a_stand_in_who_keeps_the_secret_does_not_guess():
    table = Quiz("twenty_questions", 3, questions=5)
    table.answer("s1", hint="a gas", answer="air")
    ask(table, "s1", "Is it air?")
    assert table.game["awaiting"] == ["s2", "s3"]
    for _ in range(6):
        ask(table, "s2", "Is it red?", "no", by="s1")
    assert (table.game["winner"], table.game["winners"]) == ("stumped", ["s1"])


def test_a_stand_in_who_is_shown_the_key_stops_competing():
    table = hosted("marmalade")
    ask(table, "s2", "Is it sweet?")
    table.skip(table.host)
    assert "marmalade" not in json.dumps(table.seen("s1"))
    table.answer("s1", choice="yes")
    ask(table, "s1", "Is it marmalade?")
    assert (table.game["awaiting"], len(rows(table))) == (["s2"], 1)


def test_an_unanswered_question_is_free_and_three_end_the_game():
    table = hosted()
    for _ in range(3):
        assert not table.game["winner"]
        ask(table, "s2", "Is it red?")
        table.wait(91)
    assert (rows(table), table.game["winner"], table.game["winners"]) == ([], "stalled", [])


@pytest.mark.parametrize(("lang", "guess"), [("en", "is it a {0}?"), ("zh", "是{1}吗")])
def test_one_person_alone_plays_the_house(lang, guess):
    table = Quiz("twenty_questions", 1, lang=lang, seed=lang)
    thing = drawn(table)
    for trait in ("animal", "made", "small", "indoors"):
        pick(table, f"is_{trait}")
        assert rows(table)[0][1:] == [f"is_{trait}", "yes" if trait in thing[3].split() else "no"]
    pick(table, "make_a_guess")
    ask(table, "s1", f"ch{thing[0]}")
    assert rows(table)[0] == ["5", f"ch{thing[0]}", "no"]
    pick(table, "make_a_guess")
    ask(table, "s1", guess.format(*thing))
    assert table.game["winners"] == ["s1"]


def test_the_house_gives_a_clue_late_and_for_a_question():
    table = Quiz("twenty_questions", 1, questions=5)
    for trait in ("animal", "made", "small"):
        assert "get_a_clue" not in table.card("vote")["options"]
        pick(table, f"is_{trait}")
    pick(table, "get_a_clue")
    assert drawn(table)[4] in table.card("board")["text"]
    assert len(rows(table)) == 4


def test_the_house_labels_its_things_with_exactly_the_questions_on_offer():
    offered = REGISTRY.cartridges["twenty_questions"].book.facts["unasked"].start
    assert {f"is_{trait}" for thing in things() for trait in thing[3].split()} == set(offered)


def test_a_stand_in_cannot_win_by_ruling_on_their_own_guess():
    table = hosted("marmalade")
    ask(table, "s1", "Is it jam?")
    table.wait(45)
    table.answer("s1", choice="right")
    table.wait(5)
    assert (table.game["winner"], table.game["awaiting"], rows(table)) == (None, ["s2"], [])


def test_nor_can_the_stand_in_for_a_keeper_who_left():
    table = Quiz("twenty_questions", 3)
    table.answer("s1", hint="a food", answer="marmalade")
    table.do("s1", "leave")
    ask(table, "s2", "Is it jam?", "right", by="s2")
    table.wait(5)
    assert (table.game["winner"], table.game["awaiting"]) == (None, ["s3"])
    ask(table, "s3", "Is it marmalade?")
    assert table.game["winners"] == ["s3"]
