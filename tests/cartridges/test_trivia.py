import json

from tests.support.quiz import Quiz


def put(table, setter, answer="St. Louis", text="Which city has the Gateway Arch?"):
    table.answer(setter, text=text, answer=answer)


def open_sheet(table):
    return next(
        card for card in table.seen()["cards"] if card["kind"] == "deposit" and card["state"] == "open"
    )


def write(table, **answers):
    handle = open_sheet(table)["handle"]
    for seat, text in answers.items():
        table.do(seat, "touch", target=handle, action="deposit", text=text)


def play(table, setter, **answers):
    """One question, on which every answer that the house cannot match is ruled wrong."""
    put(table, setter, "Oslo", "What is the capital of Norway?")
    write(table, **answers)
    if missed := {seat: "wrong" for seat, text in answers.items() if text != "Oslo"}:
        table.answer(setter, **missed)
    table.wait(5)


def scores(table):
    return [(seat, int(score)) for seat, score, _ in table.card("board")["rows"]]


def test_one_ruling_covers_every_answer_that_the_house_cannot_match():
    table = Quiz("trivia", 3, hosted=True)
    put(table, table.host)
    write(table, s1="Chicago", s2="st louis", s3="Saint Louis")
    assert [f.name for f in table.sheet(table.host).fields if f.kind == "choice"] == ["s1", "s3"]
    table.answer(table.host, s1="wrong", s3="right")
    table.wait(5)
    assert scores(table) == [("s2", 1), ("s3", 1), ("s1", 0)]


def test_answers_stay_hidden_for_sixty_seconds_and_silence_scores_nothing():
    table = Quiz("trivia", 2, hosted=True)
    put(table, table.host, "marmalade")
    write(table, s1="Marmalade")
    table.wait(59)
    assert "marmalade" not in json.dumps(table.seen("s2")).lower()
    table.wait(6)
    assert scores(table) == [("s1", 1), ("s2", 0)]


def test_the_founder_overrules_before_a_point_is_given():
    table = Quiz("trivia", 2, hosted=True)
    put(table, table.host, "air")
    write(table, s1="chair", s2="the atmosphere")
    table.answer(table.host, s1="right", s2="wrong")
    table.do("s1", "overrule", player="s1", choice="wrong")
    table.do("s1", "overrule", player="s2", choice="right")
    table.wait(5)
    assert scores(table) == [("s2", 1), ("s1", 0)]


def test_the_host_is_told_the_dials_and_the_earlier_questions():
    table = Quiz("trivia", 1, hosted=True, topic="on_food", difficulty="level_hard")
    play(table, table.host, s1="Oslo")
    assert table.sheet(table.host).facts == {
        "Topic": "Food and drink",
        "Difficulty": "Hard",
        "Earlier questions": ["What is the capital of Norway?"],
    }


def test_a_chinese_room_captions_the_facts_in_chinese():
    table = Quiz("trivia", 1, hosted=True, lang="zh", topic="on_food")
    assert table.sheet(table.host).facts == {"主题": "饮食", "难度": "适中", "之前的题": []}


def test_it_ends_by_rounds_and_a_tie_shares_the_win():
    table = Quiz("trivia", 3, hosted=True, rounds=2)
    play(table, table.host, s1="Oslo", s2="Bergen", s3="Rome")
    play(table, table.host, s1="Bergen", s2="Oslo", s3="Rome")
    assert (table.game["winner"], table.game["winners"]) == ("finished", ["s1", "s2"])


def test_it_ends_at_the_target():
    table = Quiz("trivia", 2, hosted=True, target=2)
    for _ in range(2):
        play(table, table.host, s1="Bergen", s2="Oslo")
    assert (table.game["winner"], table.game["winners"]) == ("reached", ["s2"])


def test_without_a_host_everyone_sets_as_many_questions():
    table = Quiz("trivia", 3, rounds=5)
    seats = ["s1", "s2", "s3"]
    for setter in seats * 2:
        play(table, setter, **{seat: "Oslo" for seat in seats if seat != setter})
    assert scores(table) == [(seat, 4) for seat in seats]
    assert table.game["winners"] == seats


def test_a_setter_scores_only_by_splitting_the_table_and_the_target_waits_for_the_lap():
    table = Quiz("trivia", 3, target=1)
    play(table, "s1", s2="Oslo", s3="Rome")
    play(table, "s2", s1="Rome", s3="Rome")
    assert (scores(table), table.game["winner"]) == ([("s1", 1), ("s2", 1), ("s3", 0)], None)
    play(table, "s3", s1="Rome", s2="Oslo")
    assert (table.game["winner"], table.game["winners"]) == ("reached", ["s2"])


def test_a_stand_in_sits_out_their_own_question_and_then_everyone_takes_turns():
    table = Quiz("trivia", 3, hosted=True)
    for _ in range(2):
        table.skip(table.host)
        put(table, "s1")
        assert table.game["awaiting"] == ["s2", "s3"]
        write(table, s2="St Louis", s3="St Louis")
        table.wait(5)
    assert any("you take turns" in line for line in table.lines())
    setter = table.game["awaiting"][0]
    assert setter != table.host
    assert not table.sheet(table.host)


def test_a_leaver_sets_no_more_questions_and_cannot_win():
    table = Quiz("trivia", 3, rounds=3)
    play(table, "s1", s2="Rome", s3="Oslo")
    table.do("s3", "leave")
    play(table, "s2", s1="Rome")
    assert (table.game["winner"], table.game["winners"]) == ("finished", ["s1"])


def test_one_person_with_no_host_is_told_what_to_do():
    table = Quiz("trivia", 1)
    assert table.game["winner"] == "stalled"
    assert "20 Questions" in table.game["verdict"]


def test_an_exact_match_cannot_be_overruled():
    table = Quiz("trivia", 2, hosted=True)
    put(table, table.host, "Oslo")
    write(table, s1="Rome", s2="Oslo")
    table.answer(table.host, s1="wrong")
    assert [r.move["player"] for r in table.requests("s1") if r.move["do"] == "overrule"] == ["s1"]
    assert not table.send("s1", {"do": "overrule", "player": "s2", "choice": "wrong"}).ok
    table.wait(5)
    assert scores(table) == [("s2", 1), ("s1", 0)]


def test_it_ends_at_once_when_one_of_two_leaves():
    for leaver, winners in (("s1", ["s2"]), ("s2", [])):
        table = Quiz("trivia", 2)
        play(table, "s1", s2="Oslo")
        table.do(leaver, "leave")
        assert (table.game["winner"], table.game["winners"]) == ("deserted", winners)


def test_the_status_does_not_name_a_setter_who_left():
    table = Quiz("trivia", 3)
    play(table, "s1", s2="Oslo", s3="Oslo")
    table.do("s2", "leave")
    assert table.game["awaiting"] == ["s1"]
    assert "Bo" not in table.game["status"]


def test_a_host_who_plays_takes_turns_and_can_score():
    table = Quiz("trivia", 2)
    table.do("s1", "abort")
    table.do("s1", "load", cartridge="trivia", host="s1", dials={"rounds": 2})
    table.do("s1", "sit", playing=True)
    table.do("s1", "start")
    play(table, "s1", s2="Rome")
    play(table, "s2", s1="Oslo")
    assert table.game["winners"] == ["s1"]


def test_a_person_is_told_whether_to_write_or_to_rule():
    for lang, writing, ruling in (("en", "to write", "your ruling"), ("zh", "来写", "等你裁定")):
        table = Quiz("trivia", 1, hosted=True, lang=lang)
        assert writing in table.seen(table.host)["game"]["prompt"]
        put(table, table.host)
        write(table, s1="Rome")
        assert ruling in table.seen(table.host)["game"]["prompt"]
