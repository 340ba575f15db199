"""Dice as people type them: understood whole, or refused."""

import re
from random import Random

from tablehost import Refusal, Text, Value, limits

_NOTATION = re.compile(r"([0-9]*) ?d ?([0-9]+)(?: ?([+-]) ?([0-9]+))?")
# Not NFKC, which would read "d6²" as a die of 62 sides.
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, "−–"), ord("-"))


class Dice(Value, frozen=True):
    count: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    def throw(self, chance: Random) -> tuple[int, ...]:
        return tuple(chance.randint(1, self.sides) for _ in range(self.count))


def read_dice(typed: str) -> Dice:
    match = _NOTATION.fullmatch(" ".join(typed.translate(_PLAIN).lower().split()))
    if not match:
        message = Text(
            "“{typed}” is not one kind of dice with an optional + or − number. Write it like d20 or 2d6+1.",
            "看不懂“{typed}”：只能写一种骰子，后面可加减一个整数，例如 d20 或 2d6+1。",
        )
        raise Refusal("bad_dice", message.format(typed=typed), "dice")
    count, sides, bonus = int(match[1] or 1), int(match[2]), int(match[4] or 0)
    if count < 1 or sides < 2:
        message = Text("Throw at least one die, of two sides or more.", "至少要一颗骰子，且不少于两面。")
        raise Refusal("bad_dice", message, "dice")
    limits.DICE.check(count, "dice")
    limits.SIDES.check(max(sides, bonus), "dice")
    return Dice(count, sides, -bonus if match[3] == "-" else bonus)
