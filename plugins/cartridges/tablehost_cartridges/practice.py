"""Practice players: they make legal moves by chance, so that one person can try a game."""

import time
from collections.abc import Callable, Iterable
from random import Random, SystemRandom
from typing import Any

from tablehost import Chair, Mind, Request, Text, improvise

PRACTICE = "practice"


def practice_move(requests: Iterable[Request], chance: Random) -> dict[str, Any] | None:
    """An answer to the first thing owed. What is only offered, such as an abort, is left to people."""
    owed = next((request for request in requests if request.owed), None)
    return improvise(owed, chance) if owed else None


class PracticePlayer(Mind):
    id = PRACTICE

    def __init__(self, pause: Callable[[float], object] | None = None) -> None:
        self._pause = pause
        self._chance = SystemRandom()

    @property
    def label(self) -> Text:
        return Text("practice player", "陪练")

    def think(self, chair: Chair) -> None:
        while any(request.owed for request in chair.view().requests):
            # Looked up now, because the server replaces `time.sleep` with one that lets others run.
            (self._pause or time.sleep)(self._chance.uniform(0.6, 1.8))
            move = practice_move(chair.view().requests, self._chance)
            if move is None or not chair.send(move).ok:
                return
