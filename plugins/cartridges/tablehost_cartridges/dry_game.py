"""One game in memory, from an empty room to its ending."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

from tablehost import Lang, Registry, Rehearsal, Request
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.dry_moves import Chooser, Habits
from tablehost_cartridges.state import HOUSE, LOBBY, State

MOST_PASSES = 5_000
"""Times round the table before a game counts as endless."""
_NAMES = {
    "en": ["Ann", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lou"],
    "zh": ["小安", "阿本", "晨晨", "大卫", "依依", "小芳", "阿光", "花花", "一凡", "佳佳", "凯凯", "露露"],
}
_HOST = {"en": "Host", "zh": "主持"}


@dataclass(frozen=True)
class Mishaps:
    """The chance of each mishap, each time round the table."""

    leaver: float = 0
    silence: float = 0
    restart: float = 0
    abort: float = 0


@dataclass(frozen=True)
class Evening:
    """Everything that is settled before a game begins."""

    lang: Lang
    players: int
    people: int
    """The rest of the players are practice players."""
    dials: dict[str, Any] = field(default_factory=dict)
    hosted: bool = False
    prompt_start: bool = True
    habits: Habits = field(default_factory=Habits)
    mishaps: Mishaps = field(default_factory=Mishaps)


class DryGame:
    def __init__(
        self, registry: Registry, cartridge: FlowCartridge, evening: Evening, chance: Random
    ) -> None:
        self.cartridge, self.evening, self.chance = cartridge, evening, chance
        self.table = Rehearsal(registry, lang=evening.lang, seed=chance.getrandbits(64))
        self.causes: list[str] = []
        self.mishaps: Counter[str] = Counter()
        self._chooser = Chooser(chance, evening.lang, evening.habits)
        self._drawn: dict[str, tuple[int, ...]] = {}

    @property
    def over(self) -> bool:
        game = self.table.room.game
        return bool(game and game.over)

    @property
    def state(self) -> State:
        game = self.table.room.game
        assert game
        state: State = game.state
        return state

    def play(self) -> None:
        self._gather()
        for _ in range(MOST_PASSES):
            if self.causes or self.over:
                break
            self._go_round()
        game = self.table.room.game
        if game and game.halted:
            self.causes.append("the game was halted by an error")
        elif not (self.over or self.causes):
            self.causes.append("the game did not end")

    def send(self, seat: str, move: dict[str, Any], request: Request | None = None) -> None:
        answer = self.table.send(seat, move)
        if answer.message:
            self.causes.append(f"`{move['do']}` was offered and then refused: {answer.message.en}")

    def wait(self, seconds: float) -> None:
        self.table.wait(seconds)
        self._chooser.time_passed()

    def _gather(self) -> None:
        table, evening = self.table, self.evening
        names = _NAMES[evening.lang]
        seats = [
            table.join(names[n % len(names)] + str(n // len(names) or "")) for n in range(evening.people)
        ]
        host = table.join(_HOST[evening.lang]) if evening.hosted or not seats else HOUSE
        founder = seats[0] if seats else host
        self.send(
            founder, {"do": "load", "cartridge": self.cartridge.id, "dials": evening.dials, "host": host}
        )
        for seat in seats:
            if not self.causes and seat not in self.state.players:
                self.send(seat, {"do": "sit", "playing": True})
        while not self.causes and len(self.state.players) < evening.players:
            self.send(founder, {"do": "practice"})
        if evening.prompt_start and not self.causes:
            self.send(founder, {"do": "start"})

    def _go_round(self) -> None:
        table, chance = self.table, self.chance
        seats = [seat.id for seat in table.room.present]
        chance.shuffle(seats)
        # Each mishap strikes before some seat's move, so that it can fall in the middle of a step.
        due = {
            name: chance.choice(seats)
            for name, odds in vars(self.evening.mishaps).items()
            if odds and seats and self.state.phase != LOBBY and chance.random() < odds
        }
        silent = (
            seats[seats.index(due["silence"]) if chance.random() < 0.5 else 0 :] if "silence" in due else []
        )
        self.mishaps.update(due.keys())
        moved = False
        for seat in seats:
            if self.over:
                return
            if due.get("restart") == seat:
                table.restart()
            if due.get("leaver") == seat and table.room.has(seat):
                self.send(seat, {"do": "leave"})
            elif due.get("abort") == seat:
                self._ask_to_stop(seats[seats.index(seat) :])
            elif seat not in silent:
                moved |= self._move(seat)
        if (silent or not moved) and (deadline := table.room.due) is not None:
            self.wait(deadline - table.now)

    def _move(self, seat: str) -> bool:
        if (drawn := self.state.drawn) is not self._drawn:
            for key, numbers in drawn.items():
                content = self.cartridge.book.content.get(key.rpartition("/")[2])
                if content and numbers != self._drawn.get(key):
                    self._chooser.overhear(content.entries(self.evening.lang)[numbers[-1]])
            self._drawn = drawn
        choice = self._chooser.choose(self.table.requests(seat), self.state.round)
        if choice:
            request, move = choice
            self.send(seat, move, request)
        return choice is not None

    def _ask_to_stop(self, seats: list[str]) -> None:
        for seat in seats:
            offer = next((r for r in self.table.requests(seat) if r.move["do"] == "abort"), None)
            if offer:
                self.send(seat, offer.move, offer)
