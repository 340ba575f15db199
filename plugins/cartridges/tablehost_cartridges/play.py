"""The device's work during one turn: the game's state as it changes, and how its values read."""

from functools import cached_property
from typing import Any

from msgspec.structs import replace

from tablehost import Text, Turn, limits
from tablehost_cartridges.cartridge import FlowCartridge, cartridge_of
from tablehost_cartridges.expression import Evaluator, Expression, FlowError, items, weight
from tablehost_cartridges.state import Facts, State
from tablehost_cartridges.wording import Wording, spelled


class Play:
    def __init__(self, turn: Turn) -> None:
        game = turn.room.game
        assert game
        self.turn = turn
        self.cartridge: FlowCartridge = cartridge_of(game, turn.registry)
        self.book = self.cartridge.book
        self._facts = Facts(game.state, self.cartridge.fixed)

    @property
    def state(self) -> State:
        return self._facts.state

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self._facts, self.turn.chance)

    def change(self, **fields: Any) -> None:
        self._facts.state = replace(self._facts.state, **fields)

    def keep(self, name: str, value: Any) -> None:
        values = {**self.state.values, name: value}
        size = weight(values, limits.FACTS.most)
        if size > limits.FACTS.most:
            raise FlowError(f"`{name}` has grown too large: {limits.FACTS}")
        self._evaluator.spend(size // 8)
        if name in self.state.keys and value != self.state.values.get(name):
            self.release(name)
        self.change(values=values)

    def release(self, name: str) -> None:
        """A key has been revealed or replaced, so those who were shown it compete again."""
        if name in self.state.keys:
            self.change(keys={key: held for key, held in self.state.keys.items() if key != name})

    def done_asking(self) -> None:
        waiting = self.state.waiting
        self.change(asking=None, waiting=waiting and replace(waiting, deadline=None, awaiting=()))

    def save(self) -> None:
        """Store the state, with the next deadline that is the device's own."""
        state, game = self.state, self.turn.room.game
        waiting = state.waiting
        deadlines = [state.closes, waiting.deadline if waiting and not waiting.card else None]
        deadlines += [state.motion.deadline if state.motion else None, *(cue.deadline for cue in state.cues)]
        deadline = min((at for at in deadlines if at is not None), default=None)
        if game and (state is not game.state or deadline != game.deadline):
            self.turn.advance(state, deadline, over=state.finished and not state.cues)

    def value(self, expression: Expression) -> Any:
        return self._evaluator.value(expression)

    def holds(self, condition: Expression | None) -> bool:
        return condition is None or bool(self.value(condition))

    def seats(self, expression: Expression, present: bool = True) -> list[str]:
        """The players that an expression names: by default, only those who are still in the room."""
        named = items(self.value(expression))
        known = (*self.state.players, *filter(None, (self.state.host, self.state.stand_in)))
        if strangers := [seat for seat in named if seat not in known]:
            raise FlowError(f"`{expression.source}` should give players, and gave {strangers[0]!r}")
        return [seat for seat in dict.fromkeys(named) if not present or self.turn.room.has(seat)]

    def number(self, expression: Expression) -> int:
        number = self.value(expression)
        if not isinstance(number, int) or not 0 <= number <= limits.SECONDS.most:
            raise FlowError(f"`{expression.source}` should give a number from 0 to {limits.SECONDS.most}")
        return number

    def text(self, wording: Wording | None) -> Text | None:
        return self.written(wording) if wording else None

    def written(self, wording: Wording) -> Text:
        text = wording.filled(lambda expression: spelled(self.value(expression), self.label))
        self.spend(wording.size + max(len(text.en), len(text.zh)) // 2)
        return text

    def spend(self, amount: int) -> None:
        self._evaluator.spend(amount)

    def label(self, value: str) -> Text:
        """A player reads as their nickname, and a term as its name."""
        if value in self.state.players or value in (self.state.host, self.state.stand_in):
            return Text(self.name(value))
        return self.book.terms.get(value) or self.book.rulings.get(value) or Text(str(value))

    def name(self, seat: str) -> str:
        return self.turn.room.seats[seat].name
