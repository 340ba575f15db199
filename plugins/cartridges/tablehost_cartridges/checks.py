"""What is wrong with a well-formed cartridge: unknown names, and secrets in public places."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping

from tablehost import EXAMPLE_SPEECH, has_example_speech, limits
from tablehost_cartridges import steps as s
from tablehost_cartridges.document import Document, Path
from tablehost_cartridges.expression import Expression, weight
from tablehost_cartridges.knobs import (
    Setting,
    conceals,
    discreet_knobs,
    is_private,
    kind_of,
    known_knobs,
    read_knobs,
)
from tablehost_cartridges.schema import Compose, Instruments, Rulebook, Ruling, Voice
from tablehost_cartridges.scope import ANY_FIELD, Names, Readable, Scope
from tablehost_cartridges.state import BUILT_IN
from tablehost_cartridges.wording import Wording

SPEECH = ("said", "silent", "first", "line")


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
        per_player = {name for name, fact in book.facts.items() if fact.per_player}
        self.names = Names(book.constants(), per_player, document)
        self.fields = self.names.fields
        self.cards: dict[str, bool] = {}
        """Each named card, and whether it is private."""
        self.channels: set[str] = set()
        self.settings: dict[int, list[Setting]] = {}
        """The knobs of each instrument step, by the step's identity."""

    def check(self) -> None:
        book, names = self.book, self.names
        self._declare_facts()
        self._declare_results()
        scope = names.scope
        for name, phase in book.flow.items():
            names.public(phase.status, ("flow", name, "status"), scope, "the status")
            self._steps(phase.steps, ("flow", name, "steps"), scope, None)
        for name, ending in book.endings.items():
            self._parts(ending, ("endings", name), scope)
            if ending.moment:
                self._last_moment(ending.moment, ("endings", name, "moment"))
        revealing = {**scope, "player": False}
        for n, line in enumerate(book.reveal):
            names.secrets(line, ("reveal", n), revealing)
        for name, clause in book.contract.items():
            self._parts(clause, ("contract", name), scope)
        for name, moment in book.moments.items():
            if has_example_speech(moment.directive):
                self.fault(("moments", name, "directive"), EXAMPLE_SPEECH)

    def _declare_facts(self) -> None:
        book = self.book
        for name in set(BUILT_IN).intersection(book.constants()):
            cause = f"`{name}` is one of the device's facts; give the term or choice another name"
            self.fault(("endings" if name in book.endings else "terms", name), cause)
        for name in book.dials:
            self.names.declare(name, ("dials", name), False)
        room = limits.FACTS.most
        for name, fact in book.facts.items():
            self.names.declare(name, ("facts", name), fact.secret)
            room -= weight(fact.start, limits.FACTS.most) * (book.players.max if fact.per_player else 1)
            if room < 0:
                self.fault(("facts", name), f"the facts start with over {limits.FACTS.most:,} values in all")
                room = limits.FACTS.most

    def _declare_results(self) -> None:
        flow, names = self.book.flow, self.names
        steps = [found for name, p in flow.items() for found in walk(p.steps, ("flow", name, "steps"))]
        for path, step in steps:
            match step:
                case s.Use():
                    self.settings[id(step)] = read_knobs(step, path, self.instruments, self.document)
                    if step.name:
                        self._declare_card(step.name, step, path)
                case s.Wait(name=str(name)):
                    names.result(name, path, False, SPEECH)
                case s.Draw(name=name):
                    names.result(name, path, True, ())
                case s.Channel(channel=name):
                    self.channels.add(name)
                case s.Moment():
                    self._declare_answer(step.name or step.moment, step, path)
        for path, step in steps:
            if isinstance(step, s.Reveal) and step.name and step.reveal in self.cards:
                names.result(step.name, path, self.cards[step.reveal], tuple(self.fields[step.reveal]))

    def _declare_card(self, name: str, step: s.Use, path: Path) -> None:
        hidden = private = is_private(step, self.instruments)
        fields: Iterable[str] = (ANY_FIELD,)
        if instrument := self.instruments.get(kind_of(step)):
            fields = getattr(instrument.result_type, "__struct_fields__", ())
            hidden |= conceals(instrument, known_knobs(instrument, self.settings[id(step)]))
        self.names.result(name, path, hidden, fields)
        self.cards[name] = private or self.cards.get(name, False)

    def _declare_answer(self, name: str, step: s.Moment, path: Path) -> None:
        match moment := self.book.moments.get(step.moment):
            case Ruling():
                self.names.result(name, path, False, ("choices" if moment.each else "choice", "by"))
            case Compose():
                self.names.result(name, path, False, (*moment.public, "by"), moment.secret)
                self.cards.setdefault(name, False)
            case _ if step.name:
                self.names.result(name, path, False, (ANY_FIELD,))

    def _parts(self, part: s.Part, path: Path, scope: Scope) -> dict[str, list[str]]:
        """Check the expressions and texts directly in a part, and return the secrets that each reads."""
        return {
            name: self.names.secrets(value, (*path, field.alias or name), scope)
            for name, field in type(part).model_fields.items()
            if isinstance(value := getattr(part, name), Expression | Wording)
        }

    def _steps(self, steps: Iterable[s.Step], path: Path, scope: Scope, under: str | None) -> None:
        """`under` is a secret that decides whether, or how often, these steps are taken."""
        for n, step in enumerate(steps):
            here, inner_scope = (*path, n), scope
            read = self._parts(step, here, scope)
            deciding = (
                name for key in ("when", "among", "at_most", "repeat", "until") for name in read.get(key, ())
            )
            secret = under or next(deciding, None)
            if path[-1] == "branch":
                # A later arm is taken only if the earlier ones were not.
                under = under or next(iter(read.get("when", ())), None)
            if isinstance(step, s.ForEach):
                self.names.check_free(step.for_each, here, scope)
                inner_scope = ChainMap({step.for_each: bool(read["among"])}, scope)  # type: ignore[arg-type]
            if secret and self._is_public(step):
                cause = f"everyone sees this step, so it gives away the secret `{secret}` that it depends on"
                self.fault(here, f"{cause}; `disclose` the condition first, or make the step private")
            self._step(step, here, scope)
            key, inner = s.inside(step)
            self._steps(inner, (*here, key), inner_scope, secret)

    def _is_public(self, step: s.Step) -> bool:
        """Whether the room can tell that the step was taken. An ending may tell anything."""
        match step:
            case s.Set(set=changes):
                facts = (self.book.facts.get(target.fact) for target in changes)
                return any(fact and not fact.secret for fact in facts)
            case s.Use():
                return not is_private(step, self.instruments)
            case s.Tell():
                return step.to is None
            case s.Moment():
                moment = self.book.moments.get(step.moment)
                return not (isinstance(moment, Voice) and moment.to)
            case s.Close(close=card) | s.Reveal(reveal=card) | s.Away(away=card) | s.Wait(card=str(card)):
                return not self.cards.get(card)
        return isinstance(step, s.Wait | s.Eliminate | s.Goto)

    def _step(self, step: s.Step, path: Path, scope: Scope) -> None:
        names = self.names
        match step:
            case s.Set(set=changes):
                self._changes(changes, (*path, "set"), scope, disclosing=False)
            case s.Disclose(disclose=changes):
                self._changes(changes, (*path, "disclose"), scope, disclosing=True)
            case s.Draw():
                names.known("content", step.draw, self.book.content, path)
            case s.Eliminate():
                names.public(step.eliminate, (*path, "eliminate"), scope, "the public list of who is out")
            case s.Tell(to=None):
                names.public(step.tell, (*path, "tell"), scope, "a public notice")
            case s.Moment():
                self._moment_step(step, path, scope)
            case s.Wait():
                self._wait(step, path, scope)
            case s.Close(close=name) | s.Reveal(reveal=name) | s.Away(away=name):
                names.known("card", name, self.cards, path)
            case s.Goto():
                names.known("phase", step.goto, self.book.flow, (*path, "goto"))
            case s.End():
                names.known("ending", step.end, self.book.endings, (*path, "end"))
            case s.Use():
                self._use(step, path, scope)

    def _changes(
        self, changes: Mapping[s.Assigned, Expression], path: Path, scope: Scope, disclosing: bool
    ) -> None:
        for target, value in changes.items():
            here, name = (*path, target.source), target.fact
            secrets = self.names.secrets(value, here, scope)
            if not self.names.known("fact", name, self.book.facts, here):
                continue
            fact = self.book.facts[name]
            secrets += self.names.secrets(target, here, scope)
            if target.players and not fact.per_player:
                self.fault(here, f"`{name}` is not declared `per_player`")
            if secrets and not fact.secret and not disclosing:
                cause = f"the secret `{secrets[0]}` goes into the public fact `{name}`"
                self.fault(here, f"{cause}; declare that `secret`, or use `disclose`")

    def _wait(self, step: s.Wait, path: Path, scope: Scope) -> None:
        if step.wait == "card":
            self.names.known("card", step.card, self.cards, (*path, "card"))
        elif step.seconds is None:
            self.fault(path, "this wait has no deadline; give it `seconds`")
        if (step.wait == "spoken") != (step.by is not None):
            self.fault(path, "`wait: spoken` and `by` go together")
        if step.first and step.wait != "spoken":
            self.fault((*path, "first"), "only `wait: spoken` takes `first`")
        self.names.public(step.by, (*path, "by"), scope, "the list of who is awaited")
        self.names.public(step.seconds, (*path, "seconds"), scope, "a public countdown")
        if not self.cards.get(step.card or ""):
            self.names.public(step.prompt, (*path, "prompt"), scope, "a prompt")

    def _use(self, step: s.Use, path: Path, scope: Scope) -> None:
        names, settings, kind = self.names, self.settings[id(step)], kind_of(step)
        if (instrument := self.instruments.get(kind)) is None:
            return
        if step.channel:
            names.known("channel", step.channel, self.channels, (*path, "in_channel"))
        private = is_private(step, self.instruments)
        discreet = discreet_knobs(instrument, known_knobs(instrument, settings))
        for field, setting in settings:
            if private or field.name in discreet:
                names.secrets(setting, (*path, kind, field.name), scope)
            else:
                names.public(setting, (*path, kind, field.name), scope, "a public card")
        if not private:
            names.public(step.title, (*path, "title"), scope, "a public card")
            names.public(step.prompt, (*path, "prompt"), scope, "a public card")
        given = {field.name for field, _ in settings}
        # A card that the flow fills with its secret, as an envelope is, waits for nobody.
        waits = given.isdisjoint(instrument.secret_knobs) and given.issuperset(instrument.waits_only_with)
        if waits and "seconds" in instrument.knobs.model_fields.keys() - given:
            self.fault(path, f"this `{kind}` has no deadline; give it `seconds`")

    def _last_moment(self, name: str, path: Path) -> None:
        if self.names.known("moment", name, self.book.moments, path):
            if not isinstance(self.book.moments[name], Voice):
                self.fault(path, "an ending's moment must be a voice: the game is over, so nothing can wait")
            self._moment(name, self.names.unveiled)

    def _moment_step(self, step: s.Moment, path: Path, scope: Scope) -> None:
        if self.names.known("moment", step.moment, self.book.moments, (*path, "moment")):
            if isinstance(self.book.moments[step.moment], Voice) and (step.name or step.by):
                self.fault(path, "a voice moment is the host's and gives no result; leave out `as` and `by`")
            self.names.public(step.by, (*path, "by"), scope, "the list of who is awaited")
            self._moment(step.moment, scope)

    def _moment(self, name: str, scope: Scope) -> None:
        """Only whoever rules or composes sees the facts, but the room gets the result."""
        moment, path = self.book.moments[name], ("moments", name)
        self._parts(moment, path, scope)
        facts: dict[Path, Readable] = {("facts", fact): value for fact, value in moment.facts.items()}
        public: dict[Path, Readable] = {}
        match moment:
            case Voice(to=None):
                public = facts | {("stock",): moment.stock}
            case Ruling():
                facts |= {("key", fact): value for fact, value in moment.key.items()}
                public = {("stock",): moment.stock, ("each",): moment.each}
            case Compose():
                for blank, texts in (moment.default or {}).items():
                    for n, text in enumerate(texts if isinstance(texts, list) else [texts]):
                        (public if blank in moment.public else facts)["default", blank, n] = text
        for place, part in facts.items():
            self.names.secrets(part, (*path, *place), scope)
        for place, part in public.items():
            self.names.public(part, (*path, *place), scope, "a public moment")
