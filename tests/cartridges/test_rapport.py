import json
import re

import pytest

from tablehost import Rehearsal, plain
from tests.support.cartridges import REGISTRY, send


class Quiz:
    """The test moves for the one mind, a practice player, as it does for the people."""

    def __init__(self, people=2, hosted=False, lang="en", **dials):
        self.table = Rehearsal(REGISTRY, ["Ann", "Bo", "Cy"][:people] + ["Host"] * hosted, lang=lang)
        self.host = f"s{people + 1}" if hosted else "house"
        self.send("s1", "load", cartridge="rapport", host=self.host, dials=dials)
        self.send("s1", "start")
        *self.people, self.mind = self.game["players"]

    def send(self, seat, do, **fields):
        send(self.table, seat, do, **fields)

    @property
    def game(self):
        return self.table.view(None).game

    @property
    def card(self):
        return next(card for card in self.table.view(None).cards if card["state"] == "open")

    @property
    def subject(self):
        names = self.table.view(None).names
        return next(seat for seat in names if self.card["title"].en.endswith(names[seat]))

    @property
    def score(self):
        return tuple(map(int, re.findall(r": (\d+)", self.game["status"].en)))

    def put(self, seat, text):
        self.send(seat, "touch", target=self.card["handle"], action="deposit", text=text)

    def round(self, people_right, mind_right):
        subject, options = self.subject, self.card["options"]
        for seat in self.card["awaiting"]:
            right = seat == subject or (mind_right if seat == self.mind else people_right)
            self.put(seat, options[not right])
        self.table.wait(4)
        return subject

    def rulings(self, seat):
        return [r for r in self.table.requests(seat) if any(field.kind == "choice" for field in r.fields)]


def test_people_take_turns_to_answer_and_the_first_side_to_five_wins():
    q = Quiz()
    assert [q.round(True, n < 4) for n in range(5)] == ["s1", "s2", "s1", "s2", "s1"]
    assert (q.game["winner"], q.game["winners"]) == ("people_win", q.people)


def test_a_side_scores_once_however_many_of_it_are_right():
    q = Quiz(3)
    q.round(True, False)
    assert q.score == (1, 0)


def test_a_tie_at_the_target_plays_on():
    q = Quiz(target=2)
    for _ in range(2):
        q.round(True, True)
    assert not q.game["over"]
    q.round(False, True)
    assert q.game["winners"] == [q.mind]


def test_one_person_and_the_mind_get_equal_turns():
    q = Quiz(1, target=2)
    assert [q.round(True, True) for _ in range(4)] == ["s1", q.mind] * 2
    assert q.score == (2, 2)
    q.round(False, True)
    assert not q.game["over"]
    q.round(False, False)
    assert q.game["winner"] == "minds_win"


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_game_with_no_hits_is_a_draw_and_repeats_no_question(lang):
    q, asked = Quiz(lang=lang, target=7), []
    while not q.game["over"]:
        asked.append(q.card["question"])
        q.round(False, False)
    assert (len(asked), len(set(asked)), q.game["winner"], q.game["winners"]) == (28, 28, "level", [])


def test_the_answer_is_sealed_until_every_prediction_is_in():
    q = Quiz(hosted=True)
    q.put("s1", "Quince")
    q.put("s2", "Medlar")
    for seat in (q.mind, q.host):
        assert "Quince" not in json.dumps(plain(q.table.view(seat), "en"))
    q.put(q.mind, "Fig")
    assert "Quince" in json.dumps(plain(q.table.view(q.mind), "en"))


@pytest.mark.parametrize("hosted", [True, False])
@pytest.mark.parametrize(("choice", "points"), [("right", 1), ("wrong", 0)])
def test_the_house_scores_a_match_and_a_person_rules_on_the_rest(hosted, choice, points):
    q = Quiz(hosted=hosted, answering="own_words")
    for seat, text in (("s1", "Green tea"), ("s2", "green tea!"), (q.mind, "Matcha")):
        q.put(seat, text)
    judge = q.host if hosted else "s1"
    (ruling,) = q.rulings(judge)
    assert [field.name for field in ruling.fields if field.kind == "choice"] == [q.mind]
    q.send(judge, **ruling.move, **{q.mind: choice})
    q.table.wait(5)
    assert q.score == (1, points)


def test_nobody_scores_when_the_subject_is_silent():
    q = Quiz(answering="own_words")
    q.put("s2", "Tea")
    q.put(q.mind, "Tea")
    q.table.wait(94)
    assert (q.score, q.subject) == ((0, 0), "s2")


def test_the_person_who_stays_plays_on_against_the_mind():
    q = Quiz()
    q.send("s2", "leave")
    assert [q.round(True, False) for _ in range(3)] == ["s1", q.mind, "s1"]
