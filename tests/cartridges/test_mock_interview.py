import pytest

from tablehost.testing import QuietModel
from tests.support.cartridges import REGISTRY, card, lines, send
from tests.support.evening import Evening
from tests.support.gatherings import begin, compose, game, gathered


def questions(table):
    return [line for line in lines(table) if line.startswith("For ")]


def hosted():
    """Ann interviews Bo."""
    table = gathered("mock_interview", 2, host="s1", questions_each=2)
    compose(table, "s2", role="Night nurse")
    compose(table, "s1", rubric="Stays calm")
    compose(table, "s1", text="Welcome.")
    return table


def test_one_person_practises_with_no_host():
    table = gathered("mock_interview", 1, questions_each=2)
    compose(table, "s1", role="Night nurse")
    send(table, "s1", "say", text="Because I like the quiet.")
    assert "Relevance" not in repr(table.view("s1"))
    table.wait(180)
    assert "Time is up for this question." in lines(table)
    assert len(set(questions(table))) == 2
    assert "Relevance" in card(table, "board").knobs.text
    send(table, "s1", "spoken")
    assert (game(table)["winner"], game(table)["winners"]) == ("debriefed", [])


def test_candidates_take_turns():
    table = gathered("mock_interview", 2, questions_each=2)
    compose(table, "s1", role="Night nurse")
    for seat in ("s1", "s2", "s1", "s2"):
        assert game(table)["awaiting"] == [seat]
        send(table, seat, "spoken")
    assert game(table)["phase"] == "reflecting"


@pytest.mark.parametrize("abort", [False, True])
def test_the_rubric_opens_and_the_notes_never_do(abort):
    table = hosted()
    for question, note in (("Why nights?", "Rambled"), ("A hard shift?", "Vague on dosage")):
        compose(table, "s1", text=question)
        send(table, "s2", "say", text="Well, it depends.")
        assert "Stays calm" not in repr(table.view("s2"))
        compose(table, "s1", note=note)
    if abort:
        send(table, "s1", "abort")
    else:
        compose(table, "s1", strength="Honest", practise="Give a case")
        assert any("Give a case" in line for line in lines(table))
        send(table, "s2", "spoken")
    assert card(table, "pad").data == "Rambled\nVague on dosage"
    assert "Rambled" in repr(table.view("s1"))
    assert "Stays calm" in repr(table.view("s2"))
    assert "Rambled" not in repr(table.view("s2"))


def test_the_house_asks_when_the_host_does_not_and_the_candidate_never_stands_in():
    table = hosted()
    table.wait(90)
    assert len(questions(table)) == 1
    assert game(table)["awaiting"] == ["s2"]
    assert "Stays calm" not in repr(table.view("s2"))


def test_a_persona_reads_its_own_notes_at_the_debrief():
    script = {"rubric": "Stays calm", "note": "Rambled", "strength": "Honest", "practise": "Give a case"}

    def answer(call):
        filled = script | {"text": f"Question {len(table.told)}?"}
        return {name: text for name, text in filled.items() if name in call.schema["properties"]}

    table = Evening(REGISTRY, lambda seat: QuietModel(answer=answer), personas=1)
    begin(table, "mock_interview", table.personas[0], questions_each=1)
    compose(table, "s1", role="Night nurse")
    for seat in ("s1", "s2", "s3", "s4"):
        table.settle()
        send(table, seat, "say", text=f"The answer of {seat}.")
    table.settle()
    assert game(table)["phase"] == "reflecting"
    debrief = next(told.text for told in table.told if "citing their own answers" in told.text)
    assert all(part in debrief for part in ("Rambled", "Stays calm", "The answer of s1."))
    assert "Rambled" not in table.sight("s1")
