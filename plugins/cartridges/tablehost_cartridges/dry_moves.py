"""How a dry run's seats choose: by chance, but so that a flow's rarer paths are taken too."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from tablehost import Lang, Request, improvise

Choice = tuple[Request, dict[str, Any]]

_WORDS = {
    "en": "apple river lantern pepper violin harbour meadow pebble acorn comet saddle walnut",
    "zh": "苹果 河流 灯笼 胡椒 提琴 港口 草地 石子 橡果 彗星 马鞍 核桃",
}
_TYPED = ("text", "prose")
_SHY_ROUNDS = 3


@dataclass(frozen=True)
class Habits:
    """The chance of each habit, each time that it could show."""

    echo: float = 0.25
    """Typing what was lately drawn or typed, so that answers match."""
    tap: float = 0
    """Speaking aloud in place of typing a line."""
    abstain: float = 0
    """In the first rounds only: long enough for a stalemate, and short enough for any other game to end."""
    lean: float = 0
    """Making the same choice as everyone else, each time: chance alone is rarely unanimous."""
    skip: float = 0
    dawdle: float = 0
    """Leaving a moment to its timer."""
    overrule: float = 0


class Chooser:
    def __init__(self, chance: Random, lang: Lang, habits: Habits) -> None:
        self._chance, self._words, self._habits = chance, _WORDS[lang].split(), habits
        self._keys: Sequence[str] = ()
        self._last: str | None = None
        self._typed = 0
        self._abstain = habits.abstain
        self._leaning = chance.random()
        self._ignored: list[object] = []

    def overhear(self, texts: Sequence[str]) -> None:
        """The latest secret, which some guesses will hit."""
        self._keys = texts

    def choose(self, requests: Sequence[Request], round_: int) -> Choice | None:
        chance, habits = self._chance, self._habits
        self._abstain = habits.abstain if round_ <= _SHY_ROUNDS else 0
        overrules = [request for request in requests if request.move["do"] == "overrule"]
        if overrules and chance.random() < habits.overrule:
            return self._filled(chance.choice(overrules))
        for request in requests:
            move = request.move
            if not (request.owed or move.get("accept")) or move.get("moment") in self._ignored:
                continue
            if move["do"] == "spoken" and chance.random() >= habits.tap:
                return request, {"do": "say", "text": self._text() + chance.choice(("", "?"))}
            if move["do"] == "answer":
                luck = chance.random()
                if luck < habits.dawdle:
                    self._ignored.append(move["moment"])
                    continue
                skips = [r for r in requests if r.move.get("skip") and r.move.get("moment") == move["moment"]]
                if skips and luck < habits.dawdle + habits.skip:
                    return self._filled(skips[0])
            elif move["do"] == "touch" and chance.random() < max(0.15, self._abstain):
                # A card that takes several entries offers a way to stop short.
                others = [r for r in requests if r.move.get("target") == move["target"] and not r.owed]
                return self._filled(chance.choice(others or [request]))
            return self._filled(request)
        return None

    def time_passed(self) -> None:
        """A moment that ran out may have passed to someone who will answer it."""
        self._ignored.clear()

    def _filled(self, request: Request) -> Choice:
        move = improvise(request, self._chance)
        answering = move["do"] == "answer"
        for field in request.fields:
            if field.name not in move and not (field.kind in _TYPED and self._chance.random() < 0.3):
                continue
            if field.kind == "choices" and not field.least and self._chance.random() < self._abstain:
                move[field.name] = []
            elif field.choices and (field.least or 0) <= 1 and self._chance.random() < self._habits.lean:
                favourite = field.choices[int(self._leaning * len(field.choices))].value
                move[field.name] = favourite if field.kind == "choice" else [favourite]
            elif field.kind in _TYPED:
                # Whoever holds a key does not blurt it out.
                text = self._fresh() if answering else self._text()
                move[field.name] = text.ljust(field.least or 0, "…")[: field.most]
            elif field.kind == "list":
                size = max(field.least or 1, min(3, field.most or 3))
                move[field.name] = [self._fresh() for _ in range(size)]
        if keys := [move[f.name] for f in request.fields if f.secret and f.kind in _TYPED and f.name in move]:
            self.overhear(keys)
        return request, move

    def _text(self) -> str:
        chance = self._chance
        if not (self._last and chance.random() < self._habits.echo):
            self._last = self._fresh()
        elif self._keys and chance.random() < 0.8:
            return chance.choice(self._keys)
        return self._last

    def _fresh(self) -> str:
        lap, place = divmod(self._typed, len(self._words))
        self._typed += 1
        return f"{self._words[place]}{lap + 1 if lap else ''}"
