"""Minds in their seats. Each thinks on a thread of its own, so nothing that it waits for can delay a move."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from math import inf
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Any

import gevent

from tablehost import limits
from tablehost.live import meters
from tablehost.live.feed import Delta, Frames
from tablehost.live.pace import Pace
from tablehost.plugins.mind import Mind
from tablehost.refusal import Refusal
from tablehost.room.cards import log_failure
from tablehost.room.chair import BaseChair, Notes, written
from tablehost.room.moves import Answer, refused
from tablehost.room.state import Room
from tablehost.room.view import View
from tablehost.text import Text

if TYPE_CHECKING:
    from tablehost.live.room import Clock, LiveRoom

_CLOSED = refused(Refusal("no_seat", Text("This seat is gone.", "这个座位已不存在。")))
_DRAFT_SECONDS = 0.08


class Minds:
    def __init__(self, room: "LiveRoom", clock: "Clock") -> None:
        self._room = room
        self._clock = clock
        self._chairs: dict[str, _Chair] = {}

    @property
    def thinking(self) -> bool:
        return any(chair.thinking for chair in self._chairs.values())

    def seat(self) -> None:
        """Give a chair to each seated mind that has none, and let it look at the room."""
        feed = self._room.feed
        for seat in feed.room.present:
            if seat.id not in self._chairs and (mind := self._room.registry.minds.get(seat.mind or "")):
                chair = self._chairs[seat.id] = _Chair(seat.id, mind, self._room, self._clock)
                feed.watch(chair.ear)
                chair.wake()

    def ring(self, now: float) -> None:
        for chair in self._chairs.values():
            chair.ring(now)

    def stop(self) -> None:
        while self._chairs:
            _, chair = self._chairs.popitem()
            self._room.feed.unwatch(chair.ear)
            chair.close()


class _Ear:
    """A chair's place among the room's watchers. Another mind's draft does not wake it."""

    def __init__(self, seat: str, chair: "_Chair") -> None:
        self.seat: str | None = seat
        self._chair = chair

    def notice(self, delta: Delta, names: dict[str, str], frames: Frames) -> None:
        self._chair.wake()

    def draft(self, seat: str, text: str | None) -> None:
        pass

    def unseat(self, why: Refusal) -> None:
        self._chair.unseat()


class _Chair(BaseChair):
    """The methods of a Chair are called from the mind's threads; `wake` and what follows, on the loop."""

    def __init__(self, seat: str, mind: Mind, room: "LiveRoom", clock: "Clock") -> None:
        super().__init__(seat, room.registry)
        self.thinking = False
        self.ear = _Ear(seat, self)
        self._mind = mind
        self._live = room
        self._clock = clock
        self._loop = gevent.get_hub().loop
        self._again = self._gone = self._closed = False
        self._changed = Event()
        self._lock = Lock()
        self._pace = Pace(limits.MOVES.most, limits.MOVES.most, time.monotonic)
        self._alarm = inf
        self._draft: str | None = None
        self._shown: str | None = None
        self._showing = False

    @property
    def _room(self) -> Room:
        return self._live.feed.room

    def now(self) -> float:
        return self._clock()

    def view(self) -> View:
        self._changed.clear()
        return super().view()

    def send(
        self, move: Mapping[str, Any], remember: Callable[[Answer], Mapping[str, Any]] | None = None
    ) -> Answer:
        raw, expected, notes = dict(move), None, Notes()
        if raw.get("do") == "say":
            # A draft that was still waiting its turn would be shown after its own line.
            self.draft(None)
        while not self._gone:
            self._take_turn("move")
            if remember is None:
                answer: Future[Answer] = Future()
                self._loop.run_callback_threadsafe(self._live.submit, self._seat, raw, answer.set_result)
                return answer.result()
            stored, expected = self._offer(raw, expected, notes)
            if stored:
                return expected
            notes = Notes(written(remember(expected)))
        return _CLOSED

    def wait(self, seconds: float) -> bool:
        changed = not self._gone and self._changed.wait(seconds)
        self._changed.clear()
        return changed

    def alarm(self, at: float) -> None:
        with self._lock:
            self._alarm = min(self._alarm, at)

    def draft(self, text: str | None) -> None:
        with self._lock:
            self._draft = text and text[: limits.LINE.most]
            if self._showing or self._gone or self._draft == self._shown:
                return
            self._showing = True
        self._loop.run_callback_threadsafe(gevent.spawn, self._show_drafts)

    def _offer(self, raw: object, expected: Answer | None, notes: Notes) -> tuple[bool, Answer]:
        """Whether the move was settled, and its answer."""
        outcome: Future[tuple[bool, Answer]] = Future()
        self._loop.run_callback_threadsafe(
            self._live.submit_noted,
            *(self._seat, raw, expected, notes),
            lambda answer: outcome.set_result((True, answer)),
            lambda answer: outcome.set_result((False, answer)),
        )
        return outcome.result()

    def _keep(self, notes: Notes) -> None:
        meters.count_spending(notes.spent.values())
        self._take_turn("note")
        if not self._closed:
            answer: Future[Answer] = Future()
            self._loop.run_callback_threadsafe(self._live.note, self._seat, notes, answer.set_result)
            answer.result()

    def _take_turn(self, kind: str) -> None:
        """A mind has a person's rate, but waits where a person is refused: it may owe the game this move."""
        while True:
            with self._lock:
                if self._pace.take(kind):
                    return
            time.sleep(1 / limits.MOVES.most)

    def _think(self) -> None:
        try:
            self._mind.think(self)
        except Exception as error:
            log_failure(f"mind {self._mind.id}", error)
        finally:
            if not self._closed:
                self.draft(None)
                self._loop.run_callback_threadsafe(self._rest)

    def wake(self) -> None:
        self._changed.set()
        self._rouse()

    def ring(self, now: float) -> None:
        if self._alarm <= now:
            self._alarm = inf
            self._rouse()

    def unseat(self) -> None:
        self._gone, self.thinking = True, False
        self._changed.set()
        if self._shown is not None:
            self._shown = None
            self._live.draft(self._seat, None)

    def close(self) -> None:
        self._closed = True
        self.unseat()

    def _rouse(self) -> None:
        if self.thinking:
            self._again = True
        elif not self._gone:
            self.thinking, self._again = True, False
            Thread(target=self._think, name=f"mind {self._mind.id}", daemon=True).start()

    def _rest(self) -> None:
        self.thinking = False
        if self._again:
            self._rouse()

    def _show_drafts(self) -> None:
        while True:
            with self._lock:
                if self._gone or self._draft == self._shown:
                    self._showing = False
                    return
                self._shown = self._draft
            self._live.draft(self._seat, self._shown)
            gevent.sleep(_DRAFT_SECONDS)
