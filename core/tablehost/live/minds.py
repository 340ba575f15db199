"""Minds in their seats. Each thinks on a thread of its own, so nothing that it waits for can delay a move."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from threading import Thread
from typing import Any

import gevent

from tablehost.live.committer import Reply
from tablehost.live.feed import Delta, Feed, Frames
from tablehost.plugins.mind import Mind
from tablehost.plugins.registry import Registry
from tablehost.refusal import Refusal
from tablehost.room.cards import log_failure
from tablehost.room.moves import Answer, refused
from tablehost.room.view import View, view_of
from tablehost.text import Text

Submit = Callable[[str, object, Reply], None]

_CLOSED = refused(Refusal("no_seat", Text("This seat is gone.", "这个座位已不存在。")))


class Minds:
    def __init__(self, feed: Feed, registry: Registry, submit: Submit) -> None:
        self._feed = feed
        self._registry = registry
        self._submit = submit
        self._chairs: dict[str, _Chair] = {}

    @property
    def thinking(self) -> bool:
        return any(chair.thinking for chair in self._chairs.values())

    def seat(self) -> None:
        """Give a chair to each seated mind that has none, and let it look at the room."""
        for seat in self._feed.room.present:
            if seat.id not in self._chairs and (mind := self._registry.minds.get(seat.mind or "")):
                chair = self._chairs[seat.id] = _Chair(
                    seat.id, mind, self._feed, self._registry, self._submit
                )
                self._feed.watch(chair)
                chair.wake()

    def stop(self) -> None:
        for chair in self._chairs.values():
            chair.unseat()


class _Chair:
    """`view` and `send` are called from the mind's thread; all else runs on the server's loop."""

    def __init__(self, seat: str, mind: Mind, feed: Feed, registry: Registry, submit: Submit) -> None:
        self.seat: str | None = seat
        self.registry = registry
        self.thinking = False
        self._seat = seat
        self._mind = mind
        self._feed = feed
        self._submit = submit
        self._loop = gevent.get_hub().loop
        self._again = False
        self._gone = False

    def view(self) -> View:
        return view_of(self._feed.room, self.registry, self._seat)

    def send(self, move: Mapping[str, Any]) -> Answer:
        if self._gone:
            return _CLOSED
        answer: Future[Answer] = Future()
        self._loop.run_callback_threadsafe(self._submit, self._seat, dict(move), answer.set_result)
        return answer.result()

    def notice(self, delta: Delta, names: dict[str, str], frames: Frames) -> None:
        self.wake()

    def unseat(self) -> None:
        self._gone, self.thinking = True, False

    def wake(self) -> None:
        if self.thinking:
            self._again = True
        elif not self._gone:
            self.thinking, self._again = True, False
            Thread(target=self._think, name=f"mind {self._mind.id}", daemon=True).start()

    def _think(self) -> None:
        try:
            self._mind.think(self)
        except Exception as error:
            log_failure(f"mind {self._mind.id}", error)
        if not self._gone:
            self._loop.run_callback_threadsafe(self._rest)

    def _rest(self) -> None:
        self.thinking = False
        if self._again:
            self.wake()
