"""Whole games in memory, played by chance through leavers, silence and restarts, and then audited."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from tablehost import LANGS, Lang, Registry, Rehearsal, events
from tablehost_cartridges.audit import audit
from tablehost_cartridges.audit_record import Ledger
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.dry_game import DryGame, Evening, Mishaps
from tablehost_cartridges.dry_moves import Habits
from tablehost_cartridges.ending import BROKEN
from tablehost_cartridges.playthrough import Playthrough

_TRY_OUT = 24
_MISHAPS = (
    *[Mishaps()] * 4,
    Mishaps(leaver=0.3),
    Mishaps(silence=0.3),
    Mishaps(restart=0.3),
    Mishaps(leaver=0.15, silence=0.85, restart=0.1, abort=0.1),
)
_HABITS = (
    Habits(echo=0, tap=0.5),
    Habits(echo=0, tap=0.5, abstain=1),
    Habits(echo=0.1, tap=0.5, lean=0.9),
    Habits(echo=0.6, tap=0.2, abstain=0.15),
    Habits(echo=0.1, tap=0.5, skip=0.15, dawdle=0.1, overrule=0.2),
    Habits(echo=0.3, tap=0.9, skip=0.4, dawdle=0.3, overrule=0.4),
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
    moments: Counter[str] = field(default_factory=Counter)
    """What became of rulings and of requests to compose."""
    violations: list[Violation] = field(default_factory=list)

    @property
    def unreached(self) -> list[str]:
        return [name for name, count in self.endings.items() if not count]


def dry_run(
    registry: Registry,
    cartridge: FlowCartridge,
    games: int,
    seed: int,
    players: int | None = None,
    lang: Lang | None = None,
    until: Callable[[Report], bool] = lambda _: False,
) -> Report:
    report = _report(cartridge, seed)
    for game in _games(registry, cartridge, games, seed, players, lang):
        _play(game, report)
        if until(report):
            break
    return report


def ledgers(registry: Registry, cartridge: FlowCartridge) -> Iterator[Ledger]:
    """The finished games of a short dry run. Raises AssertionError after them if it found a violation."""
    if not cartridge.book.flow:
        yield _only_ended(registry, cartridge)
        return
    report = _report(cartridge, 0)
    for game in _games(registry, cartridge, _TRY_OUT, report.seed):
        _play(game, report)
        if game.over:
            yield game.table.ledger
    if report.violations:
        raise AssertionError(f"{report.violations[0].cause}. `tablehost dryrun` shows the game")


def _only_ended(registry: Registry, cartridge: FlowCartridge) -> Ledger:
    """A game with no flow is all talk, so the device's whole part is to begin it and to end it."""
    from tablehost.testing import QuietModel

    minds = {key: mind.through(QuietModel()) for key, mind in registry.minds.items()}
    people = [f"Player {n}" for n in range(cartridge.players[0])]
    table = Rehearsal(replace(registry, minds=minds, cartridges={cartridge.id: cartridge}), people)
    if refusal := table.send("s1", {"do": "load", "cartridge": cartridge.id}).message:
        raise AssertionError(f"it could not be loaded: {refusal.en}")
    table.send("s1", {"do": "start"})
    for seat in table.room.present:
        for request in table.requests(seat.id):
            if table.room.game and not table.room.game.over:
                table.send(seat.id, request.move)
    if not (table.room.game and table.room.game.over):
        raise AssertionError("the game did not end")
    return table.ledger


def _games(
    registry: Registry,
    cartridge: FlowCartridge,
    games: int,
    seed: int,
    players: int | None = None,
    lang: Lang | None = None,
) -> Iterator[DryGame]:
    registry = replace(registry, cartridges={cartridge.id: cartridge})
    for number in range(games):
        chance = Random(f"{seed}/{number}")
        yield DryGame(registry, cartridge, _evening(cartridge, number, chance, players, lang), chance)


def show(
    registry: Registry,
    cartridge: FlowCartridge,
    seed: int,
    players: int | None = None,
    lang: Lang | None = None,
    *,
    number: int | None = None,
    seat: str | None = None,
    hosted: bool = False,
    dials: dict[str, Any] | None = None,
) -> tuple[list[str], Report]:
    """The playthrough of an undisturbed game or, given its `number`, of that game of the same dry run."""
    registry = replace(registry, cartridges={cartridge.id: cartridge})
    chance = Random(f"{seed}/{(number or 1) - 1}")
    if number:
        evening = _evening(cartridge, number - 1, chance, players, lang)
    else:
        least, most = cartridge.players
        count = players or max(least, min(most, 4))
        evening = Evening(lang or "en", count, count - _minds(cartridge), dials or {}, hosted)
    game, report = Playthrough(registry, cartridge, evening, chance, seat), _report(cartridge, seed)
    _play(game, report)
    return game.lines, report


def _report(cartridge: FlowCartridge, seed: int) -> Report:
    return Report(cartridge.id, seed, endings=Counter(dict.fromkeys(cartridge.book.endings, 0)))


def _minds(cartridge: FlowCartridge) -> int:
    return cartridge.book.players.minds


def _evening(
    cartridge: FlowCartridge, number: int, chance: Random, players: int | None, lang: Lang | None
) -> Evening:
    least, most = cartridge.players
    counts = [players] if players else range(least, most + 1)
    count = counts[number % len(counts)]
    people = count - _minds(cartridge)
    return Evening(
        lang or chance.choice(LANGS),
        count,
        people if people < 2 or chance.random() < 0.8 else chance.randint(1, people),
        _dials(cartridge, chance),
        hosted=chance.random() < 0.4,
        prompt_start=chance.random() < 0.8,
        habits=chance.choice(_HABITS),
        mishaps=chance.choice(_MISHAPS),
    )


def _dials(cartridge: FlowCartridge, chance: Random) -> dict[str, Any]:
    settings = {}
    for name, dial in cartridge.book.dials.items():
        span = [dial.default, dial.range.min, dial.range.max] if dial.range else [False, True]
        settings[name] = chance.choice(list(dial.choices or span))
    return settings


def _play(game: DryGame, report: Report) -> None:
    game.play()
    evening, causes = game.evening, game.causes
    report.games += 1
    report.players[evening.players] += 1
    report.mishaps += game.mishaps
    if game.over:
        report.ended += 1
        causes = [*causes, *_count(game, report)]
        causes += [breach.cause for breach in audit(game.table.ledger, game.cartridge)]
    report.violations += [Violation(report.games, evening.players, evening.dials, cause) for cause in causes]


def _count(game: DryGame, report: Report) -> Iterator[str]:
    """Add the game to the report's counts. Yields the cause if it folded because its flow broke."""
    for _, event in game.table.history:
        if isinstance(event, events.Noted):
            match event.what, event.facts:
                case "ending", {"ending": str(name)}:
                    report.endings[name] += 1
                case "ending", {"why": why, "detail": detail}:
                    report.aborts[why] += 1
                    if why == BROKEN:
                        yield detail
                case "passed", {"why": why}:
                    report.moments[f"passed on: {why}"] += 1
                case "asked" | "ruled" | "overruled" as what, _:
                    report.moments[what] += 1
