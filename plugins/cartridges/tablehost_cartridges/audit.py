"""The auditor: it holds a ledger to the laws and to the cartridge's contract, and runs none of the flow."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tablehost_cartridges.audit_record import Ledger, Record, records_in, value_of
from tablehost_cartridges.expression import FlowError
from tablehost_cartridges.laws import LAWS
from tablehost_cartridges.schema import Promise
from tablehost_cartridges.state import ENDED, Facts

if TYPE_CHECKING:
    from tablehost_cartridges.cartridge import FlowCartridge


@dataclass(frozen=True)
class Breach:
    rule: str
    """The name of a law or a clause."""
    cause: str


def audit(ledger: Ledger, cartridge: "FlowCartridge") -> list[Breach]:
    """What is wrong with this cartridge's finished games in a ledger: the first breach of each rule."""
    return [breach for game in records_in(ledger, cartridge) for breach in _breaches(game)]


def clause_holds(cartridge: "FlowCartridge", promise: Promise, ledger: Ledger) -> bool:
    games = records_in(ledger, cartridge)
    return bool(games) and all(_kept(promise, game) for game in games)


def _breaches(game: Record) -> Iterator[Breach]:
    broken = {name: cause for name, law in LAWS.items() if (cause := next(law(game), None))}
    yield from (Breach(name, f"the law `{name}` was broken: {cause}") for name, cause in broken.items())
    for name, promise in game.book.contract.items():
        try:
            if promise.law in broken if promise.law else not _kept(promise, game):
                yield Breach(name, f"the clause `{name}` did not hold: {promise.text.en}")
        except FlowError as error:
            yield Breach(name, f"the clause `{name}` could not be checked: {error}")


def _kept(promise: Promise, game: Record) -> bool:
    if promise.law:
        return not any(LAWS[promise.law](game))
    condition = promise.always or promise.at_end
    assert condition
    nodes = ast.walk(condition.tree) if condition.tree else ()
    read = {getattr(node, "id", None) or getattr(node, "arg", None) or "players" for node in nodes}
    last = None
    for state in game.states:
        if state.phase == ENDED or (promise.always and state.running):
            facts = Facts(state, game.cartridge.fixed)
            # Most advances change nothing that the condition reads.
            if (now := [facts.get(name) for name in read]) != last and not value_of(condition, facts):
                return False
            last = now
    return True
