"""Conditions and values in a cartridge: a small part of Python, parsed once and run on a budget."""

import ast
import operator
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from simpleeval import DEFAULT_OPERATORS, EvalWithCompoundTypes

from tablehost import Text, folded, limits
from tablehost_cartridges import answers, filing


class FlowError(Exception):
    """The flow cannot go on. The message is for the author, and may quote a secret."""


class Lines(list[Any]):
    """A list that a text spells one item to a line."""


class Numbered(Lines):
    pass


def items(value: Any) -> list[Any]:
    """A value as a list: nothing is an empty one, and one thing is a list of itself."""
    if isinstance(value, list | dict):
        return list(value)
    return [] if value is None else [value]


def weight(value: Any, most: int) -> int:
    """Roughly how many things a value holds. Counting stops once it is past `most`."""
    total, pending = 0, [value]
    while pending and total <= most:
        value = pending.pop()
        total += 1
        if isinstance(value, str):
            total += len(value) // 16
        elif isinstance(value, Text):
            pending.append(value.en)
        elif isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            pending += value.values()
    return total


def too_deep(root: Any, children: Callable[[Any], Iterable[Any]]) -> bool:
    level = [root]
    for _ in range(limits.NESTING.most):
        if not (level := [child for node in level for child in children(node)]):
            return False
    return True


def _arithmetic(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def bounded(left: Any, right: Any) -> Any:
        if not (isinstance(left, int | float) and isinstance(right, int | float)):
            raise TypeError("this needs two numbers")
        if abs(result := apply(left, right)) > limits.NUMBER.most:
            raise OverflowError(f"the number is too large: {limits.NUMBER}")
        return result

    return bounded


_plus = _arithmetic(operator.add)
_COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn, ast.Is, ast.IsNot)
_OPERATORS = {kind: DEFAULT_OPERATORS[kind] for kind in (*_COMPARISONS, ast.Not, ast.USub)} | {
    ast.Add: lambda left, right: left + right if isinstance(left, list | str) else _plus(left, right),
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
}
_BUILDERS = (ast.Call, ast.BinOp, ast.List, ast.ListComp)
_SYNTAX = (
    *_OPERATORS,
    *_BUILDERS,
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Slice, ast.keyword, ast.comprehension),
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Load, ast.Store),
)


class Expression:
    """Text is parsed. Any other value stands for itself."""

    def __init__(self, source: Any) -> None:
        self.source = source
        self.tree = _parse(source) if isinstance(source, str) else None


def _parse(source: str) -> ast.expr:
    if len(source) > limits.EXPRESSION.most:
        raise ValueError(
            f"an expression has at most {limits.EXPRESSION.most} characters; split it with `set`"
        )
    try:
        tree = ast.parse(source.strip().replace("\n", " "), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ValueError(f"cannot read `{source}`: {getattr(error, 'msg', error)}") from None
    if too_deep(tree, ast.iter_child_nodes):
        raise ValueError(f"an expression is nested at most {limits.NESTING.most} deep; split it with `set`")
    for node in ast.walk(tree):
        if (
            not isinstance(node, _SYNTAX)
            or (isinstance(node, ast.Call) and not isinstance(node.func, ast.Name))
            or (isinstance(node, ast.comprehension) and not isinstance(node.target, ast.Name))
            or (isinstance(node, ast.Constant) and not isinstance(node.value, str | int | None))
        ):
            raise ValueError(f"`{source}` uses something that a cartridge cannot ({type(node).__name__})")
        if isinstance(node, ast.Constant) and any("\ud800" <= mark <= "\udfff" for mark in str(node.value)):
            raise ValueError(f"a \\u escape in `{source}` is half of a character; type the character")
    return tree


class Functions:
    """What an expression may call. Keywords filter players by their facts: `count(living, team=red)`."""

    def __init__(self, facts: Mapping[str, Any], chance: Random) -> None:
        self._facts = facts
        self._chance = chance

    def having(self, players: Any, /, **wanted: Any) -> list[Any]:
        """The players whose per-player facts have those values."""
        found = items(players)
        for fact, value in wanted.items():
            held = self._facts[fact]
            found = [player for player in found if held.get(player) == value]
        return found

    def count(self, things: Any, /, **wanted: Any) -> int:
        """How many there are; the facts are optional."""
        return len(self.having(things, **wanted))

    def among(self, things: Any, others: Any, /) -> list[Any]:
        """The things that are among the others."""
        kept = set(items(others))
        return [thing for thing in items(things) if thing in kept]

    def without(self, things: Any, others: Any, /) -> list[Any]:
        """The things that are not among the others."""
        dropped = set(items(others))
        return [thing for thing in items(things) if thing not in dropped]

    def after(self, players: Any, player: Any, /) -> Any:
        """The next of these players round the table."""
        seating, wanted = self._facts["players"], set(items(players))
        start = seating.index(player) + 1 if player in seating else 0
        return next((seat for seat in seating[start:] + seating[:start] if seat in wanted), None)

    def most(self, amounts: Any, /) -> list[Any]:
        """A list of the keys with the highest value."""
        best = max((amounts or {}).values(), default=None)
        return [key for key in items(amounts) if amounts[key] == best]

    def ranked(self, amounts: Any, /) -> list[Any]:
        """All the keys, by falling value."""
        return sorted(items(amounts), key=lambda key: -(amounts[key] or 0))

    def pairs(self, things: Any, /) -> list[list[Any]]:
        """In twos; an odd one out joins the last pair."""
        found = items(things)
        twos = [found[n : n + 2] for n in range(0, len(found), 2)]
        return [*twos[:-2], twos[-2] + twos[-1]] if len(found) % 2 and len(twos) > 1 else twos

    def distinct(self, things: Any, /) -> list[Any]:
        """Without repeats, ignoring case and spacing."""
        firsts: dict[str, Any] = {}
        for thing in items(things):
            firsts.setdefault(folded(str(thing)), thing)
        return list(firsts.values())

    def filed(self, things: Any, instructions: Any, /) -> list[list[str]]:
        """A [heading, numbered item] for each thing, sorted by lines such as `Food: 1, 4-6`."""
        return filing.filed(items(things), items(instructions))

    def copies(self, thing: Any, times: int, /) -> list[Any]:
        """A list of that thing so many times."""
        if times > limits.FACTS.most:
            raise OverflowError("too many copies")
        return [thing] * times

    def shuffled(self, things: Any, /) -> list[Any]:
        found = items(things)
        self._chance.shuffle(found)
        return found

    def same(self, one: Any, other: Any, /) -> bool:
        """Whether two answers match, ignoring case, accents and punctuation."""
        return answers.same(one, other)

    def contains(self, text: Any, answer: Any, /) -> bool:
        """Whether the answer is in the text as whole words."""
        return answers.contains(text, answer)

    def number(self, text: Any, /) -> int | None:
        """The whole number that was typed, or None."""
        return answers.number(text)

    def lines(self, things: Any, /) -> Lines:
        """In a text: a list or a map, one item to a line."""
        return Lines([{key: things[key]} for key in things] if isinstance(things, dict) else items(things))

    def numbered(self, things: Any, /) -> Numbered:
        return Numbered(self.lines(things))

    def verbatim(self, text: Any, /) -> Text:
        """In a text: the words as they are, never read as a player or a term."""
        return Text(text[: limits.LINE.most] if isinstance(text, str) else "")

    def all(self, things: Any, /) -> bool:
        return all(items(things))

    def sum(self, numbers: Any, /) -> Any:
        return sum(items(numbers))

    def min(self, numbers: Any, /) -> Any:
        return min(items(numbers), default=None)

    def max(self, numbers: Any, /) -> Any:
        return max(items(numbers), default=None)


FUNCTIONS = tuple(name for name in vars(Functions) if not name.startswith("_"))


class Evaluator(EvalWithCompoundTypes):  # type: ignore[misc]
    """All that it evaluates shares one budget, so a turn's cost is bounded whatever the flow does."""

    def __init__(self, facts: Mapping[str, Any], chance: Random) -> None:
        functions = Functions(facts, chance)
        super().__init__(_OPERATORS, {name: getattr(functions, name) for name in FUNCTIONS}, facts)
        self._fuel = limits.FUEL.most

    def value(self, expression: Expression) -> Any:
        if expression.tree is None:
            self.spend(weight(expression.source, self._fuel))
            return expression.source
        try:
            return self.eval(expression.source, expression.tree)
        except FlowError:
            raise
        except Exception as error:
            raise FlowError(f"`{expression.source}` failed: {error}") from error

    def spend(self, amount: int) -> None:
        self._fuel -= amount
        if self._fuel < 0:
            raise FlowError(f"the flow did too much work without waiting for anyone: {limits.FUEL}")

    def _eval(self, node: ast.AST) -> Any:
        # Facts are plain data, so the library's search for modules in each result gives way to the budget.
        result = self.nodes[type(node)](node)
        if isinstance(result, list | dict):
            self.spend(weight(result, self._fuel))
        else:
            self.spend(len(result) + 1 if isinstance(result, str) else 1)
        return result

    def _holder(self, node: ast.AST) -> Any:
        """Looking up one thing in a fact costs the same however large the fact is."""
        return self._eval(node) if isinstance(node, _BUILDERS) else self.nodes[type(node)](node)

    def _eval_attribute(self, node: ast.Attribute) -> Any:
        record = self._holder(node.value)
        return None if record is None else record.get(node.attr)

    def _eval_subscript(self, node: ast.Subscript) -> Any:
        holder, key = self._holder(node.value), self._eval(node.slice)
        try:
            return None if holder is None else holder[key]
        except LookupError:
            return None
