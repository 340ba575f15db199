"""The names that a cartridge's expressions may read, and which of them are secret."""

import ast
import keyword
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from tablehost import limits
from tablehost_cartridges.document import Document, Path, unknown
from tablehost_cartridges.expression import FUNCTIONS, Expression
from tablehost_cartridges.state import BUILT_IN
from tablehost_cartridges.wording import Wording

Scope = Mapping[str, bool]
"""Each name that can be read, and whether it is secret."""
Readable = Expression | Wording | None
ANY_FIELD = "*"


class Names:
    def __init__(self, constants: Collection[str], per_player: Collection[str], document: Document) -> None:
        self.scope = dict.fromkeys((*BUILT_IN, *constants), False)
        self._constants = set(constants)
        self.fields: dict[str, set[str]] = {}
        """What can follow the dot, for each name given by `as`."""
        self._sealed: dict[str, set[str]] = {}
        self._per_player = per_player
        self._document = document
        self._read_so_far = 0

    def declare(self, name: str, path: Path, secret: bool) -> None:
        self.check_free(name, path, self.scope)
        self.scope[name] = secret

    def check_free(self, name: str, path: Path, scope: Scope) -> None:
        if name in scope or keyword.iskeyword(name):
            self._document.fault(path, f"the name `{name}` is taken; choose another")

    def result(
        self, name: str, path: Path, secret: bool, fields: Iterable[str], sealed: Collection[str] = ()
    ) -> None:
        """A step's result. One that is public may still have some `sealed` fields."""
        if name not in self.fields:
            self.declare(name, (*path, "as"), secret)
        self.scope[name] |= secret
        self.fields.setdefault(name, set()).update(fields, sealed)
        self._sealed.setdefault(name, set()).update(sealed)

    def known(self, what: str, name: str | None, known: Collection[str], path: Path) -> bool:
        if name not in known:
            self._document.fault(path, unknown(what, name, known))
        return name in known

    def public(self, part: Readable, path: Path, scope: Scope, place: str) -> None:
        for name in self.secrets(part, path, scope):
            cause = f"the secret `{name}` is handed to {place}; `disclose` it first, or leave it out"
            self._document.fault(path, cause)

    def secrets(self, part: Readable, path: Path, scope: Scope) -> list[str]:
        """Check every name in an expression or a text, and return the secret ones."""
        expressions = part.blanks.values() if isinstance(part, Wording) else [part] if part else []
        self._spend(len(expressions) + 1, path)
        if isinstance(part, Expression) and isinstance(part.source, list):
            self._check_literal(part.source, path, scope)
        found = (name for e in expressions if e.tree for name in self._read(e.tree, path, scope, frozenset()))
        return list(dict.fromkeys(found))

    def _check_literal(self, things: list[object], path: Path, scope: Scope) -> None:
        self._spend(len(things), path)
        for thing in things:
            if (
                isinstance(thing, str)
                and thing not in self._constants
                and re.split(r"[.\[]", thing)[0] in scope
            ):
                cause = (
                    f"in a YAML list `{thing}` is only a word; put quotes around the whole list to read it"
                )
                self._document.fault(path, cause)

    def _spend(self, amount: int, path: Path) -> None:
        # A moment is read again at each step that uses it, so a small file can ask for a great deal.
        self._read_so_far += amount
        if self._read_so_far > limits.CARTRIDGE.most * 2:
            self._document.fault(path, "with its moments written out at each use, the cartridge is too large")
            self._document.stop_if_faulty()

    def _read(self, node: ast.AST, path: Path, scope: Scope, bound: frozenset[str]) -> Iterator[str]:
        self._spend(1, path)
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(id=name) if name not in bound:
                if self.known("fact", name, scope, path) and self._is_secret(name, scope):
                    yield name
            case ast.Call(func=ast.Name(id=function)):
                self.known("function", function, FUNCTIONS, path)
                children.remove(node.func)
            case ast.keyword(arg=name):
                if self.known("per-player fact", name, self._per_player, path) and name and scope[name]:
                    yield name
            case ast.Attribute(value=ast.Name(id=name), attr=attr) if name in scope and name not in bound:
                yield from self._field(name, attr, path, scope)
                return
            case ast.ListComp():
                for source in node.generators:
                    yield from self._read(source.iter, path, scope, bound)
                    bound |= {ast.unparse(source.target)}
                children = [node.elt, *(test for source in node.generators for test in source.ifs)]
        for child in children:
            yield from self._read(child, path, scope, bound)

    def _is_secret(self, name: str, scope: Scope) -> bool:
        return scope[name] or (scope is not self.unveiled and bool(self._sealed.get(name)))

    def _field(self, name: str, field: str, path: Path, scope: Scope) -> Iterator[str]:
        if name not in self.fields:
            self._document.fault(path, f"`{name}` is not a step's result, so it has no `.{field}`")
        elif ANY_FIELD not in self.fields[name]:
            self.known(f"fact of `{name}`:", field, sorted(self.fields[name]), path)
        if scope[name]:
            yield name
        elif field in self._sealed.get(name, ()) and scope is not self.unveiled:
            yield f"{name}.{field}"

    @cached_property
    def unveiled(self) -> Scope:
        """The scope at an ending, when nothing is secret. Ask for it once every name is declared."""
        return dict.fromkeys(self.scope, False)
