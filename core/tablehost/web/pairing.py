"""TVs that are showing a code and waiting for somebody in a room to type it."""

import secrets
import unicodedata
from dataclasses import dataclass

from tablehost import limits
from tablehost.live.room import Clock
from tablehost.refusal import Refusal
from tablehost.text import Text

# Digits, so that it is never mistaken for a room's code. Guessing one opens no room: it only gives the
# guesser's own room to a stranger's TV.
_DIGITS = 6


@dataclass
class Wait:
    key: str
    code: str
    until: float
    room: str | None = None


class Pairings:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_key: dict[str, Wait] = {}
        self._by_code: dict[str, Wait] = {}

    def of(self, key: str) -> Wait | None:
        wait = self._by_key.get(key)
        return wait if wait and wait.until > self._clock() else None

    def begin(self, key: str) -> Wait:
        self.end(key)
        if len(self._by_key) >= limits.PAIRINGS.most:
            self.end(next(iter(self._by_key)))
        while (code := f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}") in self._by_code:
            pass
        wait = self._by_key[key] = self._by_code[code] = Wait(key, code, self._clock() + limits.PAIRING.most)
        return wait

    def end(self, key: str) -> None:
        if wait := self._by_key.pop(key, None):
            del self._by_code[wait.code]

    def showing(self, typed: str) -> Wait:
        wait = self._by_code.get("".join(unicodedata.normalize("NFKC", typed).replace("-", " ").split()))
        if wait is None or wait.room or wait.until <= self._clock():
            message = Text(
                "No TV is showing that number. Type the six digits that are on it now.",
                "没有电视在显示这个号码，请输入电视上现在显示的六位数字。",
            )
            raise Refusal("unknown_tv", message, "number")
        return wait
