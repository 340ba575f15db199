"""The room's socket: the view, then changes and answers."""

from collections.abc import Iterator, Sized
from contextlib import contextmanager
from typing import Any

import gevent
from flask import Blueprint, request
from flask_sock import Sock

from tablehost import limits
from tablehost.live.feed import Delta, Frames
from tablehost.live.room import LiveRoom
from tablehost.refusal import Refusal
from tablehost.room.cards import log_failure
from tablehost.room.codec import to_json
from tablehost.room.moves import Answer
from tablehost.text import Lang, Text
from tablehost.web import routes
from tablehost.web.access import Site
from tablehost.web.fragments import HtmlWire
from tablehost.web.line import line_of, text_frame
from tablehost.web.wire import JsonWire, MoveId, Wire, answer_fields, take_move

_BEAT_SECONDS = 15


class Connection:
    def __init__(self, ws: Any, wire: Wire, lang: Lang) -> None:
        self.seat: str | None = None
        self.line = line_of(ws)
        self._wire = wire
        self._lang = lang
        self._encoding = (wire, lang)

    def notice(self, delta: Delta, names: dict[str, str], frames: Frames) -> None:
        if (frame := frames.get(self._encoding)) is None:
            try:
                frame = frames[self._encoding] = text_frame(self._wire.change(delta, names, self._lang))
            except Exception as error:
                # It would be out of step from here on; reconnecting gives it the whole view.
                log_failure("drawing a change", error)
                self.line.drop()
                return
        self.line.sendall(frame)

    def draft(self, seat: str, text: str | None) -> None:
        self.line.send_text(self._wire.draft(seat, text, self._lang))

    def answer(self, move_id: MoveId, answer: Answer) -> None:
        self._send({"type": "answer", "id": move_id, **answer_fields(answer)})

    def beat(self, now: float) -> None:
        """A page's script cannot see pings, and needs the server's time as well."""
        if isinstance(self._wire, HtmlWire):
            self._send({"type": "beat", "now": now})
        else:
            self.line.ping()

    def unseat(self, why: Refusal) -> None:
        self.bye(why)

    def bye(self, refusal: Refusal) -> None:
        self._send({"type": "bye", "code": refusal.code, "message": refusal.message})
        self.hang_up(1008)

    def hang_up(self, code: int) -> None:
        self.line.hang_up(code)

    def _send(self, frame: dict[str, Any]) -> None:
        self.line.send_text(to_json(frame, self._lang))


class Sockets:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._wires: dict[str, Wire] = {"json": JsonWire(), "html": HtmlWire(site.registry)}
        self._open: set[Connection] = set()
        self.connections: Sized = self._open
        self._heart = gevent.spawn(self._beat)
        self.blueprint = Blueprint("socket", __name__)
        self.blueprint.before_request(self._check)
        Sock().route(routes.SOCKET.rule, bp=self.blueprint)(self.socket)

    def socket(self, ws: Any, code: str) -> None:
        site, wire = self._site, self._wires[request.args.get("format", "json")]
        try:
            room = site.room(code)
            visitor = site.seated(room)
        except Refusal as refusal:
            Connection(ws, wire, site.lang()).bye(refusal)
            return
        lang = site.lang(room.lang)
        connection = Connection(ws, wire, lang)
        connection.seat = visitor.seat
        # The oldest are most likely what a phone left behind when it lost its signal.
        for old in room.feed.watchers(visitor.seat)[: 1 - limits.SOCKETS.most]:
            room.feed.unwatch(old)
            if isinstance(old, Connection):
                old.bye(limits.SOCKETS.refusal("replaced"))
        with self.holding(room, connection):
            connection.line.send_text(wire.opening(room.feed.watch(connection), lang))
            connection.beat(site.rooms.clock())
            connection.line.read(lambda body: take_move(site, room, visitor, body, connection.answer))

    @contextmanager
    def holding(self, room: LiveRoom, connection: Connection) -> Iterator[None]:
        """While it is held, a connection gets the beat, and is hung up on if the server stops."""
        self._open.add(connection)
        try:
            yield
        except Exception as error:
            log_failure("a socket", error)
        finally:
            self._open.discard(connection)
            room.feed.unwatch(connection)

    def beat(self) -> None:
        now = self._site.rooms.clock()
        for connection in self._open:
            connection.beat(now)

    def stop(self) -> None:
        self._heart.kill()
        for connection in self._open:
            connection.hang_up(1001)

    def _check(self) -> None:
        """Programs are refused before the upgrade. A browser cannot read that, so it is told afterwards."""
        form = request.args.get("format", "json")
        if form not in self._wires:
            raise Refusal(
                "bad_value",
                Text("`format` is `json` or `html`.", "`format` 应为 `json` 或 `html`。"),
                "format",
            )
        if request.headers.get("Sec-WebSocket-Version") != "13" or "Sec-WebSocket-Key" not in request.headers:
            raise Refusal(
                "bad_request", Text("Open this address as a WebSocket.", "请用 WebSocket 打开这个地址。")
            )
        if form == "json" and request.view_args:
            self._site.seated(self._site.room(request.view_args["code"]))

    def _beat(self) -> None:
        while True:
            gevent.sleep(_BEAT_SECONDS)
            self.beat()
