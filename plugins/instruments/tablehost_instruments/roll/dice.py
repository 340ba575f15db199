"""Dice as people type them: understood whole, or refused with the cause."""

import re
from functools import lru_cache
from random import Random

from tablehost import Refusal, Text, Value, limits

_NOTATION = re.compile(r"([0-9]*) ?d ?([0-9]+|%)(?: ?([+-]) ?([0-9]+))?")
# Not NFKC, which would read "d6²" as a die of 62 sides.
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, "−–—"), ord("-"))


class Dice(Value, frozen=True):
    count: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    def throw(self, chance: Random) -> tuple[int, ...]:
        return tuple(chance.randint(1, self.sides) for _ in range(self.count))

    def total(self, faces: tuple[int, ...]) -> int:
        return sum(faces) + self.bonus


@lru_cache(maxsize=256)
def read_dice(typed: str) -> Dice:
    plain = " ".join(typed.translate(_PLAIN).lower().split())
    match = _NOTATION.fullmatch(plain)
    if not match:
        raise Refusal("bad_dice", _cause(plain), "dice")
    count, sides, bonus = int(match[1] or 1), int(match[2].replace("%", "100")), int(match[4] or 0)
    if count < 1:
        raise Refusal("bad_dice", Text("Throw at least one die.", "至少要掷一颗骰子。"), "dice")
    if sides < 2:
        raise Refusal("bad_dice", Text("A die needs two sides or more.", "骰子至少要有两面。"), "dice")
    limits.DICE.check(count, "dice")
    limits.SIDES.check(max(sides, bonus), "dice")
    return Dice(count, sides, -bonus if match[3] == "-" else bonus)


def _cause(plain: str) -> Text:
    if re.fullmatch("[0-9]+", plain):
        return Text(
            "That could mean two things. Write d{n} for one die of {n} sides, or {n}d6 for {n} dice.",
            "{n} 是面数还是颗数？一颗 {n} 面骰写 d{n}，{n} 颗普通骰子写 {n}d6。",
        ).format(n=plain)
    if len(re.findall("d ?[0-9%]", plain)) > 1:
        return Text(
            "A roll throws one kind of dice, such as 3d6. For another kind, make another roll.",
            "一次只能掷一种骰子，例如 3d6。其他种类请另掷一次。",
        )
    if start := _NOTATION.match(plain):
        return Text(
            "“{rest}” cannot follow “{start}”. You can only add or take away one whole number, as in 2d6+1.",
            "“{start}”后面不能接“{rest}”。骰子后面只能加减一个整数，例如 2d6+1。",
        ).format(start=start[0], rest=plain[start.end() :].strip())
    return Text(
        "“{typed}” does not read as dice. Write how many, d, and the sides: 2d6 is two six-sided dice.",
        "看不懂“{typed}”。请依次写颗数、字母 d 和面数：2d6 就是两颗六面骰。",
    ).format(typed=plain)
