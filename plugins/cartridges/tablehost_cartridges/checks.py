"""What is wrong with a well-formed cartridge: unknown names, and secrets in public places."""

import ast
import keyword
import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from tablehost import LANGS
from tablehost_cartridges import steps as s
from tablehost_cartridges.document import Document, Path, unknown
from tablehost_cartridges.expression import FUNCTIONS, Expression
from tablehost_cartridges.knobs import Setting, conceals, kind_of, read_knobs
from tablehost_cartridges.schema import Instruments, Rulebook
from tablehost_cartridges.state import BUILT_IN
from tablehost_cartridges.wording import Wording

Scope = Mapping[str, bool]
"""Each name that can be read, and whether it is secret."""
Readable = Expression | Wording | None

SPEECH = ("said", "silent", "first", "line")
_EXAMPLE = re.compile(
    r'["“「『][^"”」』]{6,}["”」』]|\be\.g\.|for example|something like|例如|比如', re.IGNORECASE
)


def walk(steps: Iterable[s.Step], path: Path) -> Iterator[tuple[Path, s.Step]]:
    for n, step in enumerate(steps):
        yield (*path, n), step
        key, inner = s.inside(step)
        yield from walk(inner, (*path, n, key))


class Checker:
    def __init__(self, book: Rulebook, instruments: Instruments, document: Document) -> None:
        self.book = book
        self.instruments = instruments
        self.document = document
        self.fault = document.fault
        self.scope = dict.fromkeys((*BUILT_IN, *book.constants()), False)
        self.fields: dict[str, set[str]] = {}
        self.cards: dict[str, s.Use] = {}
        self.channels: list[str] = []
        self.settings: dict[int, list[Setting]] = {}
        """The knobs of each instrument step, by the step's identity."""

    def check(self) -> None:
        book = self.book
        self._declare_all()
        for name, phase in book.flow.items():
            self._public(phase.status, ("flow", name, "status"), self.scope, "the status")
            self._steps(phase.steps, ("flow", name, "steps"), self.scope)
        for name, ending in book.endings.items():
            for key, part in (("if", ending.when), ("verdict", ending.verdict), ("winners", ending.winners)):
                self._secrets(part, ("endings", name, key), self.scope)
            if ending.moment:
                self._moment(ending.moment, ("endings", name, "moment"), dict.fromkeys(self.scope, False))
        for n, line in enumerate(book.reveal):
            self._secrets(line, ("reveal", n), {**self.scope, "player": False})
        for name, clause in book.contract.items():
            self._secrets(clause.always, ("contract", name, "always"), self.scope)
            self._secrets(clause.at_end, ("contract", name, "at_end"), self.scope)
        for name, moment in book.moments.items():
            if any(_EXAMPLE.search(moment.directive[lang]) for lang in LANGS):
                cause = "a directive holds no example speech: state the facts and what the line must do"
                self.fault(("moments", name, "directive"), cause)

    def _declare_all(self) -> None:
        book = self.book
        for name in book.constants():
            if name in BUILT_IN:
                self.fault((), f"`{name}` is one of the device's facts; give the term or choice another name")
        for name in book.dials:
            self._declare(name, ("dials", name), False)
        for name, fact in book.facts.items():
            self._declare(name, ("facts", name), fact.secret)
        steps = [found for name, p in book.flow.items() for found in walk(p.steps, ("flow", name, "steps"))]
        for path, step in steps:
            match step:
                case s.Use(name=str(name)):
                    instrument = self.instruments.get(kind_of(step))
                    hidden = instrument and (conceals(instrument) or instrument.panel == "seat")
                    self._result(name, path, bool(hidden or step.to or step.channel), self._fields_of(step))
                    self.cards[name] = step
                case s.Wait(name=str(name)):
                    self._result(name, path, False, SPEECH)
                case s.Draw(name=name):
                    self._result(name, path, True, ())
                case s.Channel(channel=name):
                    self.channels.append(name)
        for path, step in steps:
            if isinstance(step, s.Reveal) and step.name and (use := self.cards.get(step.reveal)):
                self._result(step.name, path, bool(use.to or use.channel), self._fields_of(use))

    def _fields_of(self, step: s.Use) -> Iterable[str]:
        instrument = self.instruments.get(kind_of(step))
        return getattr(instrument.result_type, "__struct_fields__", ()) if instrument else ("*",)

    def _declare(self, name: str, path: Path, secret: bool) -> None:
        if name in self.scope or keyword.iskeyword(name):
            self.fault(path, f"the name `{name}` is taken; choose another")
        self.scope[name] = secret

    def _result(self, name: str, path: Path, secret: bool, fields: Iterable[str]) -> None:
        if name not in self.fields:
            self._declare(name, (*path, "as"), secret)
        self.scope[name] |= secret
        self.fields.setdefault(name, set()).update(fields)

    def _steps(self, steps: Iterable[s.Step], path: Path, scope: Scope) -> None:
        for n, step in enumerate(steps):
            here, inner_scope = (*path, n), scope
            if isinstance(step, s.ForEach):
                if step.for_each in scope or keyword.iskeyword(step.for_each):
                    self.fault(here, f"the name `{step.for_each}` is taken; choose another")
                inner_scope = {**scope, step.for_each: bool(self._secrets(step.among, here, scope))}
            for name, field in type(step).model_fields.items():
                if isinstance(part := getattr(step, name), Expression | Wording):
                    self._secrets(part, (*here, field.alias or name), scope)
            self._step(step, here, scope)
            key, inner = s.inside(step)
            self._steps(inner, (*here, key), inner_scope)

    def _step(self, step: s.Step, path: Path, scope: Scope) -> None:
        match step:
            case s.Set(set=changes):
                self._changes(changes, (*path, "set"), scope, disclosing=False)
            case s.Disclose(disclose=changes):
                self._changes(changes, (*path, "disclose"), scope, disclosing=True)
            case s.Draw():
                self._known("content", step.draw, self.book.content, path)
            case s.Tell(to=None):
                self._public(step.tell, (*path, "tell"), scope, "a public notice")
            case s.Moment():
                self._moment(step.moment, (*path, "moment"), scope)
            case s.Wait():
                self._wait(step, path, scope)
            case s.Close(close=name) | s.Reveal(reveal=name) | s.Away(away=name):
                self._known("card", name, self.cards, path)
            case s.Goto():
                self._known("phase", step.goto, self.book.flow, (*path, "goto"))
            case s.End():
                self._known("ending", step.end, self.book.endings, (*path, "end"))
            case s.Use():
                self._use(step, path, scope)

    def _changes(
        self, changes: Mapping[s.Assigned, Expression], path: Path, scope: Scope, disclosing: bool
    ) -> None:
        for target, value in changes.items():
            here, name = (*path, target.source), target.fact
            secrets = self._secrets(value, here, scope)
            if not self._known("fact", name, self.book.facts, here):
                continue
            fact = self.book.facts[name]
            secrets += self._secrets(target, here, scope)
            if target.players and not fact.per_player:
                self.fault(here, f"`{name}` is not declared `per_player`")
            if secrets and not fact.secret and not disclosing:
                cause = f"the secret `{secrets[0]}` goes into the public fact `{name}`"
                self.fault(here, f"{cause}; declare that `secret`, or use `disclose`")

    def _wait(self, step: s.Wait, path: Path, scope: Scope) -> None:
        if step.wait == "card":
            self._known("card", step.card, self.cards, (*path, "card"))
        elif step.seconds is None:
            self.fault(path, "this wait has no deadline; give it `seconds`")
        if (step.wait == "spoken") != (step.by is not None):
            self.fault(path, "`wait: spoken` and `by` go together")
        self._public(step.by, (*path, "by"), scope, "the list of who is awaited")
        self._public(step.prompt, (*path, "prompt"), scope, "a prompt")

    def _use(self, step: s.Use, path: Path, scope: Scope) -> None:
        settings = self.settings[id(step)] = read_knobs(step, path, self.instruments, self.document)
        kind = kind_of(step)
        if (instrument := self.instruments.get(kind)) is None:
            return
        if step.channel:
            self._known("channel", step.channel, self.channels, (*path, "in_channel"))
        private = step.to or step.channel
        for field, setting in settings:
            here = (*path, kind, field.name)
            if private or (conceals(instrument) and field.kind == "list"):
                self._secrets(setting, here, scope)
            else:
                self._public(setting, here, scope, "a public card")
        if not private:
            self._public(step.title, (*path, "title"), scope, "a public card")
            self._public(step.prompt, (*path, "prompt"), scope, "a public card")
        if "seconds" in instrument.knobs.model_fields.keys() - {field.name for field, _ in settings}:
            self.fault(path, f"this `{kind}` has no deadline; give it `seconds`")

    def _moment(self, name: str, path: Path, scope: Scope) -> None:
        if not self._known("moment", name, self.book.moments, path):
            return
        moment = self.book.moments[name]
        self._public(moment.stock, ("moments", name, "stock"), scope, "a public moment")
        for fact, value in moment.facts.items():
            self._public(value, ("moments", name, "facts", fact), scope, "a public moment")

    def _known(self, what: str, name: str | None, known: Collection[str], path: Path) -> bool:
        if name not in known:
            self.fault(path, unknown(what, name, known))
        return name in known

    def _public(self, part: Readable, path: Path, scope: Scope, place: str) -> None:
        for name in self._secrets(part, path, scope):
            self.fault(
                path, f"the secret `{name}` is handed to {place}; `disclose` it first, or leave it out"
            )

    def _secrets(self, part: Readable, path: Path, scope: Scope) -> list[str]:
        """Check every name in an expression or a text, and return the secret ones."""
        expressions = part.blanks.values() if isinstance(part, Wording) else [part] if part else []
        return [name for e in expressions if e.tree for name in self._read(e.tree, path, scope, frozenset())]

    def _read(self, node: ast.AST, path: Path, scope: Scope, bound: frozenset[str]) -> Iterator[str]:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(id=name) if name not in bound:
                if self._known("fact", name, scope, path) and scope[name]:
                    yield name
            case ast.Call(func=ast.Name(id=function)):
                self._known("function", function, FUNCTIONS, path)
                children.remove(node.func)
            case ast.keyword(arg=name):
                per_player = [key for key, fact in self.book.facts.items() if fact.per_player]
                if self._known("per-player fact", name, per_player, path) and name and scope[name]:
                    yield name
            case ast.Attribute(value=ast.Name(id=name), attr=attr) if name in self.fields:
                if "*" not in self.fields[name]:
                    self._known(f"fact of `{name}`:", attr, sorted(self.fields[name]), path)
            case ast.ListComp():
                for source in node.generators:
                    yield from self._read(source.iter, path, scope, bound)
                    bound |= {ast.unparse(source.target)}
                children = [node.elt, *(test for source in node.generators for test in source.ifs)]
            case ast.Attribute(value=ast.Name(id=name), attr=attr) if name in scope and name not in bound:
                self.fault(path, f"`{name}` is not a step's result, so it has no `.{attr}`")
        for child in children:
            yield from self._read(child, path, scope, bound)
