import pytest


def test_a_write_replaces_the_board_and_its_handle(table):
    table.arm("board", text="Agenda")
    table.arm("board", "s2", text="Scores")
    assert [(card["handle"], card["text"]) for card in table.view(None).cards] == [("board#2", "Scores")]
    assert table.do("away", "board#1").code == "unknown_handle"
    assert table.do("close", "board#2").code == "never_closes"


@pytest.mark.parametrize("rows", ["\ufeffAna | 3\r\n\r\nBo", [["Ana", 3], ["Bo"]]])
def test_rows_are_read_as_typed_and_short_ones_are_filled(table, rows):
    assert table.arm("board", columns="Name，Score", rows=rows).ok
    assert table.card(None, "board#1")["rows"] == [["Ana", "3"], ["Bo", ""]]


@pytest.mark.parametrize("counters", ["Red\n生命＝３", {"Red": 0, "生命": 3}])
def test_anyone_steps_a_counter(table, counters):
    table.arm("board", counters=counters)
    table.touch("s2", "board#1", "step", counter="red")
    table.touch("s3", "board#1", "step", counter="生命", by=-1)
    assert table.touch("s3", "board#1", "step", counter="Blue").code == "unknown_counter"
    assert table.result("board#1").counters == {"Red": 1, "生命": 2}


def test_a_games_counters_take_no_taps(table):
    table.arm("board", counters=["Round"])
    table.amend("board#1", directed=True)
    assert table.requests("s1") == []
    assert table.touch("s1", "board#1", "step", counter="Round").code == "not_asked"


@pytest.mark.parametrize(
    ("knobs", "code"),
    [
        ({"text": " "}, "empty_board"),
        ({"columns": ["A"], "rows": [["1", "2"]]}, "row_too_long"),
        ({"counters": ["Red", "RED = 2"]}, "duplicate_counter"),
        ({"counters": ["Red = 2.5"]}, "bad_value"),
    ],
)
def test_a_bad_write_keeps_the_old_board(table, knobs, code):
    table.arm("board", text="Agenda")
    assert table.arm("board", **knobs).code == code
    assert table.card(None, "board#1")["text"] == "Agenda"


def test_the_clock_rings_once_across_a_restart(table):
    table.arm("clock", seconds=60)
    table.wait(59)
    table.restart()
    assert not table.result("clock#1").rang
    table.wait(1)
    assert table.result("clock#1").rang
    table.wait(600)
    assert [line.card["state"] for line in table.view("s3").stream if line.card] == ["rung"]


def test_a_replaced_or_stopped_clock_never_rings(table):
    table.arm("clock", seconds=10)
    table.arm("clock", seconds=60)
    table.wait(30)
    table.do("close", "clock#2")
    table.wait(600)
    assert [line.card["state"] for line in table.view(None).stream if line.card] == ["stopped"]
