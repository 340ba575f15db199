import json
from random import Random

import pytest
from click.testing import CliRunner

from tablehost import limits, load_registry
from tablehost.web.render import Renderer
from tablehost_cartridges.commands import dryrun

ALL = ["s1", "s2", "s3", "s4"]
LUCK = """
id: luck
name: Luck
summary: The highest throw meets the wheel.
players: {min: 3, max: 6}
minutes: 1
rules: Everyone throws, and the lowest is out.
brief: Be quick.
contract:
  one_out: {text: One player is out at most., always: "count(without(eliminated, departed)) <= 1"}
flow:
  play:
    name: Play
    steps:
      - {roll: {who: players, reroll_ties: true, seconds: 60}, as: race}
      - {spinner: {options: "without(living, race.lowest)"}, as: wheel}
      - {roll: {dice: 2d6+100}, as: prize}
      - eliminate: race.lowest
      - {if: "prize.total != 107 and wheel.option == race.top", end: double}
      - end: split
endings:
  double: {verdict: "{race.top} wins twice."}
  split: {verdict: "{wheel.option} shares it."}
"""


class Rigged(Random):
    """Throws these faces, and then ones."""

    def __init__(self, faces):
        super().__init__(0)
        self.faces = iter(faces)

    def randint(self, least, most):
        return next(self.faces, 1)


@pytest.fixture(scope="module")
def draw(instruments):
    renderer = Renderer(instruments)

    def draw(table, seat=None, record=False):
        view = table.view(seat)
        return renderer.card(view.stream[-1].card if record else view.cards[0], view.names, "en", record)

    return draw


def handed(table, faces, tapping=ALL, **knobs):
    table.chance = Rigged(faces)
    table.arm("roll", who=ALL, **knobs)
    for seat in tapping:
        assert table.touch(seat, "roll#1", "roll").ok


def test_with_no_who_it_happens_at_once_and_for_good(table, draw):
    table.chance = Rigged([3, 5])
    table.arm("roll", "s2", dice="2d6-10")
    assert table.card(None, "roll#1")["throws"] == {"s2": {"faces": [3, 5], "total": -2}}
    assert table.result("roll#1").total == -2
    assert table.touch("s2", "roll#1", "roll").code == "not_open"
    assert "−10 −2 2d6−10 Rolled: P2" in draw(table, record=True).striptags()


def test_handed_throws_share_one_card_and_leave_one_record(table):
    handed(table, [2, 6, 6, 1], ALL[:3])
    assert table.touch("s1", "roll#1", "roll").code == "already_in"
    assert not table.touch("s4", "roll#1", "roll", faces=[6]).ok
    assert not any(line.card for line in table.view(None).stream)
    table.touch("s4", "roll#1", "roll")
    assert sum(bool(line.card) for line in table.view(None).stream) == 1
    rolled = table.result("roll#1")
    assert rolled.order == ("s2", "s3", "s1", "s4")
    assert (rolled.highest, rolled.lowest, rolled.top, rolled.total) == (("s2", "s3"), ("s4",), None, 15)


def test_the_room_throws_for_stragglers_but_not_for_leavers(table, draw):
    handed(table, [], ["s2"])
    for seat in ("s2", "s3"):
        table.send(seat, {"do": "leave"})
    table.restart()
    table.wait(limits.SILENCE.most + 1)
    assert list(table.result("roll#1").totals) == ["s2", "s1", "s4"]
    assert "The room rolled for: P1, P4" in draw(table).striptags()


def test_it_closes_when_the_last_awaited_seat_leaves(table):
    handed(table, [], ALL[:3])
    table.send("s4", {"do": "leave"})
    assert table.card(None, "roll#1")["state"] == "closed"


def test_closing_early_names_those_who_did_not_throw(table, draw):
    handed(table, [], [], reroll_ties=True)
    table.do("close", "roll#1")
    assert (table.result("roll#1").order, table.result("roll#1").top) == ((), None)
    assert "Did not roll: P1, P2, P3, P4" in draw(table).striptags()


def test_a_tie_break_orders_only_those_who_were_level(table, draw):
    handed(table, [5, 5, 2, 2, 1, 1, 6, 1, 2, 3], reroll_ties=True)
    rolled = table.result("roll#1")
    assert (rolled.order, rolled.top, rolled.tied) == (("s2", "s1", "s3", "s4"), "s2", ())
    assert rolled.totals == {"s1": 5, "s2": 5, "s3": 2, "s4": 2}
    assert [list(each) for each in table.card(None, "roll#1")["tie_breaks"]] == [ALL, ALL[:2]]
    assert "P2 tie-break 1 → 3" in draw(table, record=True).striptags()


def test_a_tie_that_outlasts_the_limit_is_said_to_stand(table, draw):
    handed(table, [6, 5], reroll_ties=True)
    assert len(table.card(None, "roll#1")["tie_breaks"]) == limits.TIE_BREAKS.most
    assert "Still tied after the last tie-break: P3, P4" in draw(table).striptags()


@pytest.mark.parametrize("visibility", ["own", "blind"])
def test_hidden_throws_stay_sealed_through_silence_and_ties_wait_for_the_reveal(table, draw, visibility):
    handed(table, [7777, 8888, 8888, 1, 2, 3], ["s1"], dice="d9999", visibility=visibility, reroll_ties=True)
    table.wait(limits.SECONDS.most)
    assert "8888" not in str(table.view("s1"))
    assert ("7777" in draw(table, "s1").partition("secret__face")[2]) == (visibility == "own")
    assert "7777" not in draw(table, "s1").partition("secret__face")[0] + draw(table, "s1", record=True)
    assert not table.do("reveal", "roll#1", "s2").ok
    table.do("reveal", "roll#1")
    assert table.card(None, "roll#1")["order"] == ["s3", "s2", "s1", "s4"]


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_its_face(table, draw, face):
    table.chance = Rigged([face])
    table.arm("roll")
    assert draw(table).count("<circle") == face


def test_reading_faces_draws_no_total_and_no_leader(table, draw):
    handed(table, [11, 12], dice="2d20", readout="faces")
    assert "P1 11 12 P2" in draw(table).striptags()
    assert "--leads" not in draw(table)


def test_a_games_flow_reads_rolls_and_spins(tmp_path):
    (path := tmp_path / "luck.yaml").write_text(LUCK, encoding="utf-8")
    result = CliRunner().invoke(dryrun, [str(path), "--games", "20", "--json"], obj=load_registry())
    assert result.exit_code == 0, result.output
    assert all(json.loads(result.stdout)["endings"].values())
