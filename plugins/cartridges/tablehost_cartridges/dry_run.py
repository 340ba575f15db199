"""Whole games in memory, played by chance through leavers, silence and restarts, and then checked."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random
from typing import Any

from tablehost import LANGS, Registry, Rehearsal
from tablehost_cartridges import laws
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.ending import BROKEN
from tablehost_cartridges.expression import FlowError
from tablehost_cartridges.lobby import HOUSE
from tablehost_cartridges.practice import practice_move
from tablehost_cartridges.state import LOBBY

MOST_PASSES = 5_000
"""Times round the table before a game counts as endless."""


@dataclass(frozen=True)
class Mishaps:
    """The chance of each mishap, each time round the table."""

    leaver: float = 0
    silence: float = 0
    restart: float = 0
    abort: float = 0


_EVENINGS = (
    *[Mishaps()] * 4,
    Mishaps(leaver=0.3),
    Mishaps(silence=0.3),
    Mishaps(restart=0.3),
    Mishaps(leaver=0.15, silence=0.85, restart=0.1, abort=0.1),
)


@dataclass(frozen=True)
class Violation:
    game: int
    players: int
    dials: dict[str, Any]
    cause: str


@dataclass
class Report:
    cartridge: str
    seed: int
    games: int = 0
    ended: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    aborts: Counter[str] = field(default_factory=Counter)
    players: Counter[int] = field(default_factory=Counter)
    mishaps: Counter[str] = field(default_factory=Counter)
    violations: list[Violation] = field(default_factory=list)


def dry_run(
    registry: Registry, cartridge: FlowCartridge, games: int, seed: int, players: int | None
) -> Report:
    registry = replace(registry, cartridges={cartridge.id: cartridge})
    least, most = cartridge.players
    counts = [players] if players else range(least, most + 1)
    report = Report(cartridge.id, seed, games, endings=Counter(dict.fromkeys(cartridge.book.endings, 0)))
    for number in range(games):
        lap, place = divmod(number, len(counts))
        count, dials = counts[place], _dials(cartridge, lap)
        report.players[count] += 1
        causes = _Game(registry, cartridge, report, Random(f"{seed}/{number}")).play(count, dials)
        report.violations += [Violation(number + 1, count, dials, cause) for cause in causes]
    return report


def _dials(cartridge: FlowCartridge, lap: int) -> dict[str, Any]:
    """Each lap of the player counts takes the next combination of dials."""
    settings = {}
    for name, dial in cartridge.book.dials.items():
        span = [dial.default, dial.range.min, dial.range.max] if dial.range else [False, True]
        values = list(dial.choices or span)
        lap, place = divmod(lap, len(values))
        settings[name] = values[place]
    return settings


class _Game:
    def __init__(self, registry: Registry, cartridge: FlowCartridge, report: Report, chance: Random) -> None:
        self.cartridge = cartridge
        self.report = report
        self.chance = chance
        self.table = Rehearsal(registry, lang=chance.choice(LANGS), seed=chance.getrandbits(64))
        self.causes: list[str] = []

    def play(self, count: int, dials: dict[str, Any]) -> list[str]:
        table, mishaps = self.table, self.chance.choice(_EVENINGS)
        self._gather(count, dials)
        for _ in range(MOST_PASSES):
            if self.causes or self._over():
                break
            self._go_round(mishaps)
        game = table.room.game
        if game and game.halted:
            return [*self.causes, "the game was halted by an error"]
        if not self._over():
            return self.causes or ["the game did not end"]
        self.report.ended += 1
        return self.causes + self._audit()

    def _over(self) -> bool:
        return bool(self.table.room.game and self.table.room.game.over)

    def _send(self, seat: str, move: dict[str, Any]) -> None:
        answer = self.table.send(seat, move)
        if answer.message:
            self.causes.append(f"`{move['do']}` was offered and then refused: {answer.message.en}")

    def _gather(self, count: int, dials: dict[str, Any]) -> None:
        table = self.table
        people = count if self.chance.random() < 0.8 else self.chance.randint(1, count)
        seats = [table.join(f"Player {n + 1}") for n in range(people)]
        self._send(seats[0], {"do": "load", "cartridge": self.cartridge.id, "dials": dials, "host": HOUSE})
        for seat in seats:
            if table.room.game and seat not in table.room.game.state.players:
                self._send(seat, {"do": "sit", "playing": True})
        while not self.causes and len(table.room.seats) < count:
            self._send(seats[0], {"do": "practice"})
        if self.chance.random() < 0.8:
            self._send(seats[0], {"do": "start"})

    def _go_round(self, mishaps: Mishaps) -> None:
        table, chance = self.table, self.chance
        seats = [seat.id for seat in table.room.present]
        chance.shuffle(seats)
        begun = bool(table.room.game and table.room.game.state.phase != LOBBY)
        # Each mishap strikes before some seat's move, so that it can fall in the middle of a step.
        due = {
            name: chance.choice(seats)
            for name, odds in vars(mishaps).items()
            if begun and seats and odds and chance.random() < odds
        }
        silent = (
            seats[seats.index(due["silence"]) if chance.random() < 0.5 else 0 :] if "silence" in due else []
        )
        self.report.mishaps.update(due.keys())
        moved = False
        for seat in seats:
            if self._over():
                return
            if due.get("restart") == seat:
                table.restart()
            if due.get("leaver") == seat:
                self._send(seat, {"do": "leave"})
            elif due.get("abort") == seat:
                self._ask_to_stop(seats[seats.index(seat) :])
            elif seat not in silent and (move := practice_move(table.requests(seat), chance)):
                self._send(seat, move)
                moved = True
        if (silent or not moved) and (deadline := table.room.due) is not None:
            table.wait(deadline - table.now)

    def _ask_to_stop(self, seats: list[str]) -> None:
        for seat in seats:
            offers = [request.move for request in self.table.requests(seat) if request.move["do"] == "abort"]
            if offers:
                self._send(seat, offers[0])

    def _audit(self) -> list[str]:
        ledger, cartridge = self.table.ledger, self.cartridge
        (game,) = laws.games_in(ledger, cartridge.id)
        causes = [f"the law `{law.__name__}` was broken" for law in laws.UNIVERSAL if not law(game)]
        for note in laws.notes_of(game, "ending"):
            tally = self.report.endings if note.facts["ending"] else self.report.aborts
            tally[note.facts["ending"] or note.facts["why"]] += 1
            if note.facts.get("why") == BROKEN:
                causes.append(note.facts["detail"])
        phases = [LOBBY, *(note.facts["phase"] for note in laws.notes_of(game, "phase"))]
        causes += [
            f"`{after}` followed `{before}`, which the stages do not allow"
            for before, after in pairwise(phases)
            if after not in cartridge.stages[before]
        ]
        for clause in cartridge.contract:
            try:
                if not clause.check(ledger):
                    causes.append(f"the clause `{clause.id}` did not hold: {clause.text.en}")
            except FlowError as error:
                causes.append(f"the clause `{clause.id}` could not be checked: {error}")
        return causes
