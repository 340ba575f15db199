import pytest

from tablehost import Rehearsal, load_registry


@pytest.mark.parametrize(("kind", "knobs"), [("roll", {}), ("spinner", {"options": ["a", "b"]})])
def test_the_room_throws_for_a_straggler_at_the_time_limit(kind, knobs):
    table = Rehearsal(load_registry(), ["Ann", "Bo"])
    move = {"do": "arm", "kind": kind, "knobs": knobs | {"who": ["s2"], "seconds": 20}}
    answer = table.send("s1", move)
    assert answer.ok, answer.message
    table.wait(19)
    assert table.room.cards[answer.handle].state == "open"
    table.wait(1)
    card = table.room.cards[answer.handle]
    assert (card.state, card.data.late) == ("closed", ("s2",))
