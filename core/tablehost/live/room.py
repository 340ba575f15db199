"""One room in memory."""

from collections.abc import Callable, Iterator, Sequence
from random import SystemRandom

from msgspec.structs import replace

from tablehost import limits
from tablehost.ledger.rows import Ledger, LedgerError, Write, write_of
from tablehost.live.committer import Committer, Pending, Reply
from tablehost.live.farewell import DELETED, farewell
from tablehost.live.feed import Feed
from tablehost.live.minds import Minds
from tablehost.live.sieve import Sieve
from tablehost.plugins.mind import Persona
from tablehost.plugins.model import Usage
from tablehost.plugins.registry import Registry
from tablehost.refusal import Refusal
from tablehost.room import codec, founder
from tablehost.room.cards import log_failure
from tablehost.room.chair import Notes, keep, spent_in
from tablehost.room.decide import admit, decide, expire
from tablehost.room.door import persona_named
from tablehost.room.moves import Answer, read_move, refused
from tablehost.room.state import PUBLIC, Line, Room, Seat
from tablehost.room.turn import Turn
from tablehost.room.view import LineView, View, lines_of, view_of
from tablehost.text import Text

Clock = Callable[[], float]

_CHANCE = SystemRandom()
_OK = Answer(True)
NOT_SAVED = Refusal(
    "not_saved",
    Text(
        "The server could not save that, so nothing changed. Try again in a moment.",
        "服务器未能保存，所以没有任何改动。请稍后再试。",
    ),
)
_PLUGIN_FAILED = Refusal(
    "plugin_failed",
    Text(
        "A plugin failed on that move, so nothing changed. Tell whoever runs this server.",
        "插件在处理这个操作时出错，所以没有任何改动。请告知服务器的管理者。",
    ),
)


class LiveRoom:
    """Moves are decided against `_head`, which runs ahead of the disk. All that is shown is the feed's."""

    def __init__(
        self,
        room: Room,
        position: int,
        registry: Registry,
        ledger: Ledger,
        committer: Committer,
        clock: Clock,
    ) -> None:
        self.id = room.id
        self.lang = room.lang
        self.registry = registry
        self.feed = Feed(room, registry)
        self.used = clock()
        self._head = room
        self._position = self._stored_position = position
        self._ledger = ledger
        self._committer = committer
        self._clock = clock
        self._deleted = False
        self._unsaved = 0
        self._unsaved_answers: dict[bytes, Answer] = {}
        self._receipts: Sieve | None = None
        self._minds = Minds(self, clock)
        self._seat_minds()

    @property
    def idle(self) -> bool:
        people = [seat for seat in self.feed.watched if seat is None or not self.feed.room.seats[seat].mind]
        return not (people or self._unsaved or self._minds.thinking)

    def view(self, seat: str | None) -> View:
        return view_of(self.feed.room, self.registry, seat)

    def persona(self, name: str) -> Persona | None:
        """One of this room's own, or an installed one."""
        return persona_named(self.feed.room, self.registry, name)

    def spent(self) -> dict[str, Usage]:
        """What its minds have spent, by stage. While a game is on, this would show who acts in secret."""
        return spent_in(self.feed.room)

    def seat_of(self, key: str) -> Seat | None:
        return next((seat for seat in self.feed.room.seats.values() if seat.key == key), None)

    def page(self, seat: str | None, before: str) -> list[LineView]:
        """The lines that come before the one with this id, oldest first."""
        number = before.removeprefix("p")
        stream = PUBLIC if number == before else seat
        known = number.isascii() and number.isdigit() and len(number) < 16 and stream is not None
        order = self._ledger.order_of(self.id, stream or PUBLIC, int(number)) if known else None
        if order is None:
            message = Text(
                "`before` must be the id of a line that you have.", "`before` 应为你已有的某条消息的 id。"
            )
            raise Refusal("unknown_line", message, "before")
        return lines_of(self._lines_before(seat, order), self.registry, seat)

    def history(self, seat: str | None) -> Iterator[list[LineView]]:
        """Every page of the stream, the latest first."""
        order = self.feed.room.lines + 1
        while lines := self._lines_before(seat, order):
            yield lines_of(lines, self.registry, seat)
            order = lines[0].order

    def join(self, name: str, key: str, reply: Reply) -> None:
        try:
            turn, seat = admit(self._head, self.registry, name, key, self._clock(), _CHANCE)
            self._queue(turn, Answer(True, seat=seat), reply)
        except Exception as error:
            self._queue(None, _refused(error), reply)

    def submit(self, seat: str, raw: object, reply: Reply, receipt: bytes | None = None) -> None:
        """Make a move. `reply` gets its answer once that is safe to know; answers come in the order asked."""
        now = self.used = self._clock()
        try:
            if receipt and (known := self._answer_to(receipt)):
                self._queue(None, known, reply)
                return
            move = read_move(raw, self.registry.moves)
            self.expire(now)
            turn = decide(self._head, self.registry, seat, move, now, _CHANCE)
            self._queue(turn, turn.answer, reply, receipt)
        except Refusal as refusal:
            self._queue(None, refused(refusal), reply, receipt)
        except Exception as error:
            self._queue(None, _refused(error), reply)

    def submit_noted(
        self, seat: str, raw: object, expected: Answer | None, notes: Notes, reply: Reply, instead: Reply
    ) -> None:
        """Store a mind's move with its notes, if the answer is the one that they were written for.

        If not, nothing is stored and `instead` gets the answer. So no code of a mind's runs on this loop.
        """
        now = self.used = self._clock()
        try:
            move = read_move(raw, self.registry.moves)
            self.expire(now)
            turn = decide(self._head, self.registry, seat, move, now, _CHANCE)
            answer = turn.answer
        except Exception as error:
            turn, answer = Turn(self._head, self.registry, now, _CHANCE), _refused(error)
        # The proof of an anonymous entry must not reach the ledger through its author's memory.
        if (foreseen := replace(answer, proof=None)) == expected:
            self._keep(turn, seat, notes, answer, reply)
        else:
            instead(foreseen)

    def enact(self, rule: Callable[[Turn], str | None], reply: Reply) -> None:
        """Apply a rule that is not a move, and that no game hears of. It may return a seat for the answer."""
        turn = Turn(self._head, self.registry, self._clock(), _CHANCE)
        try:
            self._queue(turn, Answer(True, seat=rule(turn)), reply)
        except Refusal as refusal:
            self.refuse(refusal, reply)

    def delete(self, seat: str) -> None:
        """Erase the room and tell everyone. If the store fails, the room goes on as it was."""
        if self._deleted:
            raise DELETED
        founder.check_owner(self._head, seat)
        self._deleted = True
        try:
            self._committer.erase(self.id, lambda reply: self.refuse(DELETED, reply))
        except LedgerError:
            self._deleted = False
            raise
        self._end()

    def note(self, seat: str, notes: Notes, reply: Reply) -> None:
        self._keep(Turn(self._head, self.registry, self._clock(), _CHANCE), seat, notes, _OK, reply)

    def draft(self, seat: str, text: str | None) -> None:
        self.feed.draft(seat, text)

    def refresh(self) -> bool:
        """Catch up with the ledger, if anyone else writes to it. Returns whether the room still exists."""
        return True

    def ring(self, now: float) -> None:
        self._minds.ring(now)

    def refuse(self, refusal: Refusal, reply: Reply) -> None:
        """Answer a move that never reached the rules, in its turn."""
        self._queue(None, refused(refusal), reply)

    def expire(self, now: float) -> None:
        if (due := self._head.due) is None or due > now:
            return
        try:
            self._queue(expire(self._head, self.registry, now, _CHANCE), _OK, None)
        except TypeError as error:
            # A plugin produced something that cannot be stored. The deadline must pass without it.
            log_failure("a plugin", error)
            self._queue(expire(self._head, Registry(), now, _CHANCE), _OK, None)

    def found(self, write: Write) -> None:
        # Only a server that has seen every move of a room can tell a new one without asking the ledger.
        self._receipts = None if self._ledger.shared else Sieve()
        self._add(Pending(self._head, write, (), _OK, None))

    def close(self) -> None:
        self._minds.stop()

    def committed(self, batch: list[Pending]) -> None:
        self._unsaved -= len(batch)
        for pending in batch:
            if write := pending.write:
                self._stored_position = write.position
                if write.receipt:
                    del self._unsaved_answers[write.receipt[0]]
        self._show(batch[-1].after, [line for p in batch for line in p.lines], batch)

    def failed(self, batch: list[Pending]) -> None:
        self._head, self._position = self.feed.room, self._stored_position
        self._unsaved = 0
        self._unsaved_answers.clear()
        for pending in batch:
            if pending.reply:
                pending.reply(refused(NOT_SAVED))

    def lost(self, batch: list[Pending]) -> None:
        self.failed(batch)

    def _show(self, room: Room, lines: Sequence[tuple[str, Line]], batch: Sequence[Pending]) -> None:
        seats = self.feed.room.seats
        try:
            unseated = self.feed.publish(room, lines)
        finally:
            for pending in batch:
                if pending.reply:
                    pending.reply(pending.answer)
        for watcher in unseated:
            watcher.unseat(farewell(room.seats[str(watcher.seat)]))
        if room.seats is not seats:
            self._seat_minds()

    def _seat_minds(self) -> None:
        self._minds.seat()

    def _end(self) -> None:
        self._deleted = True
        self.close()
        for watcher in [w for watched in self.feed.watched for w in self.feed.watchers(watched)]:
            self.feed.unwatch(watcher)
            watcher.unseat(DELETED)

    def _keep(self, turn: Turn, seat: str, notes: Notes, answer: Answer, reply: Reply) -> None:
        try:
            self._queue(turn if keep(turn, seat, notes).events else None, answer, reply)
        except Exception as error:
            self._queue(None, _refused(error), reply)

    def _queue(
        self, turn: Turn | None, answer: Answer, reply: Reply | None, receipt: bytes | None = None
    ) -> None:
        if self._deleted:
            turn, answer, receipt = None, refused(DELETED), None
        write = write_of(self._head, self._position, turn) if turn else None
        if receipt:
            write = write or Write(self.id, self._position, self.used)
            # Receipts lie on disk in the order made, which would give an anonymous entry's turn away.
            write.receipt = receipt, codec.store(replace(answer, proof=None))
            self._unsaved_answers[receipt] = answer
        if turn and write:
            self._head, self._position = turn.room, write.position
        self._add(Pending(self._head, write, turn.lines if turn else (), answer, reply))

    def _add(self, pending: Pending) -> None:
        self._unsaved += 1
        self._committer.add(self, pending)

    def _answer_to(self, receipt: bytes) -> Answer | None:
        if self._receipts and not self._receipts.add(receipt):
            return None
        if receipt in self._unsaved_answers:
            return self._unsaved_answers[receipt]
        stored = self._ledger.receipt(self.id, receipt)
        return codec.fetch(stored, Answer) if stored else None

    def _lines_before(self, seat: str | None, order: int) -> list[Line]:
        most = limits.PAGE.most
        streams = (PUBLIC, seat) if seat else (PUBLIC,)
        rows = [row for stream in streams for row in self._ledger.lines_before(self.id, stream, order, most)]
        lines = sorted((codec.fetch(row, Line) for row in rows), key=lambda line: line.order)
        return codec.revive_lines(lines[-most:], self.registry)


def _refused(error: Exception) -> Answer:
    if isinstance(error, Refusal):
        return refused(error)
    if isinstance(error, LedgerError):
        return refused(NOT_SAVED)
    log_failure("a plugin", error)
    return refused(_PLUGIN_FAILED)
