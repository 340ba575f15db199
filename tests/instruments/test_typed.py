"""Lists, decks and grids as people type them."""

from collections import Counter
from random import Random

import pytest

from tablehost.plugins.typed import join_items, join_rows, split_items, split_rows

WORDS = ["Noodles", "hot pot", "饺子", "ＫＴＶ", "3.5 stars", "-5", "C++", "Linux2", "4x4", "Pie (ham, egg)"]
LINES = [*WORDS, "1,000", "Paris, France", "甲、乙", "yes; but later"]
MARKERS = ["", "- ", "* ", "•", "{n}) ", "{n}. ", "（{n}）"]


def options(table, typed):
    answer = table.arm("vote", options=typed)
    assert answer.ok, answer.message
    return table.card("s1", answer.handle)["options"]


@pytest.mark.parametrize("seed", range(40))
def test_lines_are_read_whole_however_they_are_dressed(table, seed):
    chance = Random(seed)
    items, marker = chance.sample(LINES, chance.randint(2, 8)), chance.choice(MARKERS)
    lines = [chance.choice(["", " ", "\u3000"]) + marker.format(n=n) + x for n, x in enumerate(items, 1)]
    ending = chance.choice(["\n", "\r\n", " \n\n", ",\n", "；\n"])
    assert options(table, chance.choice(["", "\ufeff", "\n"]) + ending.join(lines) + ending) == items


@pytest.mark.parametrize("separator", [",", ", ", "，", "、", ";", "； ", "\t", " | "])
def test_one_line_is_split_at_its_separator(table, separator):
    assert options(table, separator.join(WORDS)) == WORDS


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("500, 1,000", "1,000"),
        ("Paris, France; Rome, Italy", ";"),
        ("tea coffee juice", "tea coffee juice"),
        ("面条 饺子", "面条 饺子"),
        ("Lunch:\nNoodles\nSalad", "Lunch:"),
        ("Lunch\n- Noodles\n- Salad", "Lunch"),
        ("1. tea 2. coffee", ""),
        ("1、面条 2、饺子", ""),
        ("一、面条 二、饺子", ""),
        ("Tea\nＴＥＡ", "ＴＥＡ"),
    ],
)
def test_a_list_with_two_readings_is_refused_with_the_cause(table, typed, quoted):
    answer = table.arm("vote", options=typed)
    assert (answer.ok, answer.field) == (False, "options")
    assert quoted in answer.message.en
    assert quoted in answer.message.zh


@pytest.mark.parametrize("seed", range(30))
def test_a_deck_is_typed_with_copies(table, seed):
    chance = Random(seed)
    deck = {face: chance.randint(2, 12) for face in chance.sample(["wolf", "村民", "Fox", "Agent 7"], 3)}
    forms = ["{0} x{1}", "{0} X{1}", "{0} ×{1}", "{1}x {0}", "{0} ｘ{1}", "{0} * {1}"]
    typed = [chance.choice(forms).format(*pair) for pair in deck.items()] + ["4x4", "Linux2", "狼人×３"]
    assert table.arm("deal", deck=chance.choice(["\n", "，"]).join(typed), show_deck=True).ok
    assert table.card("s2", "deal#1")["deck"] == Counter(deck) + Counter({"4x4": 1, "Linux2": 1, "狼人": 3})


@pytest.mark.parametrize(
    "typed",
    [
        "狼 (x2)",
        "狼（×２）",
        "狼（2张）",
        "狼 x 2张",
        "2x狼",
        "x2 狼",
        "狼\t2",
        "狼 - x2",
        "狼：×2",
        "狼×2。",
        "狼2张",
    ],
)
def test_other_ways_to_write_copies(table, typed):
    assert table.arm("deal", deck=f"{typed}\nX1 Carbon\nRoom (2)\n12张伟", show_deck=True).ok
    assert table.card("s1", "deal#1")["deck"] == {"狼": 2, "X1 Carbon": 1, "Room (2)": 1, "12张伟": 1}


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("一、面条\n二、饺子", ["面条", "饺子"]),
        ("（一）面条\n（二）饺子", ["面条", "饺子"]),
        ("面条，饺子。", ["面条", "饺子"]),
        ("一、二、三", ["一", "二", "三"]),
        ("- [ ] tea\n- [x] cola", ["tea", "cola"]),
        ("1️⃣ tea\n2️⃣ cola", ["tea", "cola"]),
        ("1.tea\n2.7up", ["tea", "7up"]),
        ("1.5 stars\n2.5 stars", ["1.5 stars", "2.5 stars"]),
    ],
)
def test_numbering_is_told_from_the_items(table, typed, items):
    assert options(table, typed) == items


@pytest.mark.parametrize(
    ("deck", "code"),
    [
        ("wolf x99999999999", "over_limit"),
        ("狼人×2 村民×3", "ambiguous_list"),
        ("狼人×2村民×3", "ambiguous_list"),
        ("狼人2张村民3张", "ambiguous_list"),
    ],
)
def test_copies_that_cannot_be_meant_are_refused(table, deck, code):
    assert table.arm("deal", deck=deck).code == code


def test_a_deck_given_as_a_list_is_taken_literally(table):
    assert table.arm("deal", deck=["wolf x2"] * 4, show_deck=True).ok
    assert table.card("s1", "deal#1")["deck"] == {"wolf x2": 4}


@pytest.mark.parametrize(
    "rows", ["Ann|1,000\r\n\r\nBo｜2", "| Ann | 1,000 |\n|---|---|\n| Bo | 2 |", 'Ann,"1,000"\nBo,2\n,']
)
def test_a_grid_is_read_as_pasted(table, rows):
    assert table.arm("board", rows=rows).ok
    assert table.card("s1", "board#1")["rows"] == [["Ann", "1,000"], ["Bo", "2"]]


@pytest.mark.parametrize("rows", ["Ann, 1,000", "Ann, Paris, France\nBo, Rome"])
def test_a_grid_with_two_readings_is_refused(table, rows):
    assert table.arm("board", rows=rows).code == "ambiguous_list"


def test_a_counter_may_be_typed_with_a_colon(table):
    assert table.arm("board", counters="Red: 3\n蓝队：２\n10:30").ok
    assert table.card("s1", "board#1")["counters"] == {"Red": 3, "蓝队": 2, "10:30": 0}


def test_what_a_sheet_starts_from_is_read_back_unchanged():
    chance, pool = Random(1), [*LINES, "1. first", "- dash", "a | b", "Note:"]
    for _ in range(300):
        items = chance.sample(pool, chance.randint(0, 3))
        assert split_items(join_items(items), "list") == items
        width = chance.randint(1, 3)
        rows = [chance.sample([*pool, ""] if width > 1 else pool, width) for _ in items]
        assert split_rows(join_rows(rows), "grid") == rows
