"""Dice as people type them."""

import re
from random import Random

import pytest

from tablehost import Refusal, limits
from tablehost_instruments.roll import RollKnobs


def read(typed):
    return RollKnobs.read({"dice": typed}).dice


def wide(letter):
    return "\u3000" if letter == " " else chr(ord(letter) + 0xFEE0)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d20", "1d20"),
        ("D20", "1d20"),
        ("2d6 + 1", "2d6+1"),
        (" 2 d 6 -1 ", "2d6-1"),
        ("２Ｄ６＋１", "2d6+1"),
        ("２ｄ６−１", "2d6-1"),
        ("2d6\u00a0–\u30001", "2d6-1"),
        ("3d6+0", "3d6"),
        ("d%", "1d100"),
        ("100d1000000", "100d1000000"),
    ],
)
def test_dice_are_understood(table, typed, meant):
    assert table.card(None, table.arm("roll", dice=typed).handle)["dice"] == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("6", "Write d6 for one die"),
        ("２０", "Write d20 for one die"),
        ("2d6+1d4", "one kind of dice"),
        ("d6, d8", "one kind of dice"),
        ("2d6x2", "“x2” cannot follow “2d6”"),
        ("4d6kh3", "“kh3” cannot follow"),
        ("2d6+1+2", "“+2” cannot follow “2d6+1”"),
        ("2d6+", "“+” cannot follow"),
        ("d1 2", "“2” cannot follow"),
        ("d6.5", "“.5” cannot follow"),
        ("d1,000", "“,000” cannot follow"),
        ("d6²", "“²” cannot follow"),
        ("1 2d6", "does not read as dice"),
        ("-2d6", "does not read as dice"),
        ("1-6", "does not read as dice"),
        ("两个骰子", "does not read as dice"),
        ("0d6", "at least one die"),
        ("1d1", "two sides"),
        (f"{limits.DICE.most + 1}d6", "dice in a throw"),
        ("d" + "9" * 99, "sides on a die"),
        ("d6-" + "9" * 99, "points added"),
    ],
)
def test_other_dice_are_refused_with_the_cause_and_use_no_handle(table, typed, cause):
    answer = table.arm("roll", dice=typed)
    assert (answer.ok, answer.field) == (False, "dice")
    assert cause in answer.message.en
    assert answer.message.zh != answer.message.en
    assert table.arm("roll").handle == "roll#1"


def test_spacing_case_and_width_never_change_the_dice():
    chance = Random(1)
    for _ in range(1000):
        count, sides, bonus = chance.choice([1, 2, 12, 100]), chance.randint(2, 999), chance.randint(-12, 12)
        parts = [chance.choice(["", "1"]) if count == 1 else str(count), chance.choice("dD"), str(sides)]
        parts += ["-" if bonus < 0 else "+", str(abs(bonus))] if bonus else []
        typed = "".join(part + " " * chance.randrange(3) for part in parts)
        typed = "".join(chance.choice([letter, wide(letter)]) for letter in typed)
        assert read(typed) == f"{count}d{sides}" + (f"{bonus:+}" if bonus else ""), typed


def test_a_slip_is_refused_or_every_part_of_it_is_read():
    chance, understood = Random(2), 0
    for _ in range(3000):
        letters = list(chance.choice(["12d34+56", "2d6", "3d8-2"]))
        for _ in range(chance.randint(1, 2)):
            letters.insert(chance.randint(0, len(letters)), chance.choice("123 d+-.,x*/!k²½①六"))
        typed = "".join(letters)
        try:
            meant = read(typed)
        except Refusal:
            continue
        understood += 1
        assert re.findall(r"[0-9]+|\S", typed) == re.findall(r"[0-9]+|\S", meant)
    assert 100 < understood < 1500
