"""The auditor's own count of each ballot, and whether what was announced agrees with it."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from tablehost import Text, events, limits
from tablehost_cartridges import steps as s
from tablehost_cartridges.audit_record import VOTE, AnyCard, Record, arms, value_of, within
from tablehost_cartridges.expression import FUNCTIONS, Expression, FlowError
from tablehost_cartridges.wording import Wording, spelled

if TYPE_CHECKING:
    from tablehost_cartridges.cartridge import FlowCartridge

Tally = dict[str, Any]
_GAP = "\0"
_DISTINCT = 6
"""A text with fewer fixed characters than this could be mistaken for another."""
_REPEATABLE = set(FUNCTIONS) - {"shuffled", "after"}


def true_tallies(game: Record) -> Iterator[str]:
    """Every tally that the flow acts on or announces is that of a real ballot."""
    script = _script(game.cartridge)
    cast: dict[str, list[tuple[str | None, Any]]] = defaultdict(list)
    counted: dict[str, list[Tally]] = {}
    real: dict[str, list[Tally | None]] = defaultdict(lambda: [None])
    latest: dict[str, list[Tally | None]] = defaultdict(lambda: [None])
    left: set[str] = set()
    values = None

    def count(card: AnyCard) -> None:
        name = game.card_names.get(card.handle, "")
        counted[card.handle] = tallies = _counts(card, cast[card.handle], left)
        real[name] += tallies
        latest[name] = [None, *tallies]

    for _, event, _, _ in game.happenings:
        match event:
            case events.Advanced(state=state) if state.values is not values:
                values = state.values
                for name in script.ballots:
                    kept = values.get(name)
                    if kept and kept not in counted.get(state.named.get(name), ()):
                        yield f"the tally kept as `{name}` is not that of its ballot"
            case events.Entered(handle=handle, entries=entries):
                cast[handle] += [(entry.seat, entry.value) for entry in entries]
            case events.Shuffled(handle=handle, values=picks):
                cast[handle] = [(None, pick) for pick in picks]
            case events.Left(seat=seat):
                left.add(seat)
            case events.Staged(handle=handle) if (card := game.cards.get(handle)) and card.kind == VOTE:
                voters = [seat for seat, _ in cast[handle] if seat]
                if len(set(voters)) < len(voters) or not set(voters) <= set(card.who):
                    yield f"{handle} holds a ballot that nobody was entitled to cast"
                count(card)
            case events.Armed(card=card) if card.directed and card.kind == VOTE and card.finished:
                count(card)
            case events.Noted(what="moment", facts={"moment": moment, "facts": told}):
                for fact, name, expression in script.told.get(moment, ()):
                    caption = game.book.captions.get(fact) or Text(fact)
                    given = told[caption.en if caption.en in told else caption.zh]
                    if not any(
                        _agrees(game, _read(expression, name, tally), given) for tally in latest[name][::-1]
                    ):
                        yield f"the moment `{moment}` was given a `{fact}` that its ballot did not have"
            case events.Posted(kind="notice" | "stock" as kind, text=text):
                # A stock line is written when its moment comes, and may be said after another ballot.
                if not _truthful(game, text.en, real if kind == "stock" else latest):
                    yield f"no ballot bears out “{text.en}”"


def _counts(card: AnyCard, cast: list[tuple[str | None, Any]], left: set[str]) -> list[Tally]:
    """The count, and for an anonymous ballot also the empty one that stands in if it would expose a voter."""
    votes = Counter(option for _, picked in cast for option in picked)
    options, anonymous = card.knobs.options, card.knobs.anon
    leaders = [option for option in options if votes and votes[option] == max(votes.values())]
    picks = {seat: list(picked) for seat, picked in cast if seat}
    tally = {
        "counts": {option: votes[option] for option in options},
        "picks": picks,
        "leaders": leaders,
        "top": leaders[0] if len(leaders) == 1 else None,
        "tied": len(leaders) > 1,
        "abstained": sum(not picked for _, picked in cast),
        "silent": [] if anonymous else [seat for seat in card.who if seat not in {*picks, *left}],
    }
    return [*_counts(card, [], left), tally] if anonymous and cast else [tally]


class _Script:
    """Where a cartridge's text announces something that follows from one ballot alone."""

    def __init__(self, cartridge: "FlowCartridge") -> None:
        book = cartridge.book
        steps = [step for phase in book.flow.values() for step in within(phase.steps)]
        named = [(step, name) for step in steps if (name := getattr(step, "name", None))]
        self.ballots = {name for step, name in named if arms(step, VOTE)}
        self.ballots -= {name for step, name in named if not arms(step, VOTE)}
        self.told = {
            moment: [(fact, name, e) for fact, e in declared.facts.items() if (name := self._ballot_of(e))]
            for moment, declared in book.moments.items()
        }
        wordings = [step.tell for step in steps if isinstance(step, s.Tell)]
        wordings += [stock for moment in book.moments.values() if (stock := getattr(moment, "stock", None))]
        wordings += [ending.verdict for ending in book.endings.values()]
        self.lines = [
            (
                wording,
                shape,
                {blank: name for blank in wording.blanks.values() if (name := self._ballot_of(blank))},
            )
            for wording in wordings
            if len("".join(shape := wording.filled(lambda _: Text(_GAP)).en.split(_GAP))) >= _DISTINCT
        ]

    def _ballot_of(self, expression: Expression) -> str | None:
        nodes = list(ast.walk(expression.tree)) if expression.tree else []
        names = {node.id for node in nodes if isinstance(node, ast.Name)} - _REPEATABLE
        alone = len(names) == 1 and not any(isinstance(node, ast.keyword) for node in nodes)
        return names.pop() if alone and names <= self.ballots else None


_script = lru_cache(maxsize=32)(_Script)


def _truthful(game: Record, text: str, real: dict[str, list[Tally | None]]) -> bool:
    fitting = [line for line in _script(game.cartridge).lines if _fits(line[1], text)]
    if len(text) >= limits.LINE.most or not fitting:
        return True

    def borne_out(wording: Wording, blanks: dict[Expression, str], name: str, tally: Tally | None) -> bool:
        def fill(blank: Expression) -> Text:
            if blanks.get(blank) != name:
                return Text(_GAP)
            return spelled(_read(blank, name, tally), lambda value: _label(game, value))

        return _fits(wording.filled(fill).en.split(_GAP), text)

    return any(
        all(
            any(borne_out(wording, blanks, name, tally) for tally in real[name][::-1])
            for name in set(blanks.values())
        )
        for wording, _, blanks in fitting
    )


def _fits(pieces: list[str], text: str) -> bool:
    """Whether the text is these pieces in order, with anything between them."""
    if len(pieces) == 1 or not text.startswith(pieces[0]):
        return pieces == [text]
    place = len(pieces[0])
    for piece in pieces[1:-1]:
        if (place := text.find(piece, place)) < 0:
            return False
        place += len(piece)
    return text[place:].endswith(pieces[-1])


def _read(expression: Expression, name: str, tally: Tally | None) -> Any:
    try:
        return value_of(expression, {name: tally})
    except FlowError:
        return None


def _label(game: Record, value: str) -> Text:
    return Text(game.names[value]) if value in game.names else game.book.terms.get(value) or Text(value)


def _agrees(game: Record, true: Any, told: Any) -> bool:
    """A moment's facts give players and terms by their names."""
    match true:
        case str() | Text():
            label = _label(game, true) if isinstance(true, str) else true
            return told in (label.en, label.zh)
        case dict():
            pairs = [list(pair) for pair in true.items()]
            return isinstance(told, dict) and _agrees(game, pairs, [list(pair) for pair in told.items()])
        case list():
            same_size = isinstance(told, list) and len(true) == len(told)
            return same_size and all(_agrees(game, *pair) for pair in zip(true, told, strict=True))
    return bool(true == told)
