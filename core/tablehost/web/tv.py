"""A room on a TV: how one is let in and kept up to date. It is sent only the seatless view."""

from collections.abc import Callable
from typing import Any

import gevent
from flask import Blueprint, Response, make_response, redirect, request
from flask.typing import ResponseReturnValue
from flask_sock import Sock

from tablehost import limits
from tablehost.live.feed import Delta, Frames
from tablehost.live.room import LiveRoom
from tablehost.live.rooms import answered
from tablehost.refusal import Refusal
from tablehost.room.cards import log_failure
from tablehost.room.codec import to_json
from tablehost.room.moves import TvOn, refused
from tablehost.text import Lang, Text
from tablehost.web.access import Site, key_of, new_token
from tablehost.web.api import answer_response
from tablehost.web.fragments import HtmlWire
from tablehost.web.pages import qr_of
from tablehost.web.pairing import Pairings
from tablehost.web.picture import picture_of
from tablehost.web.render import Renderer
from tablehost.web.socket import Connection, Sockets

_FRAME_SECONDS = 0.1
_OFF = Refusal("tv_off", Text("This TV is not connected to the room.", "这台电视没有连接到房间。"))


class Tv(Connection):
    """However busy the room, it is drawn whole, a few times a second at most, and outside any move's path."""

    def __init__(self, ws: Any, wire: HtmlWire, lang: Lang, picture: Callable[[], dict[str, Any]]) -> None:
        super().__init__(ws, wire, lang)
        self._picture = picture
        self._due: Any = None

    def notice(self, delta: Delta, names: dict[str, str], frames: Frames) -> None:
        self._due = self._due or gevent.spawn_later(_FRAME_SECONDS, self.show)

    def draft(self, seat: str, text: str | None) -> None:
        """A line is shown once it is whole."""

    def show(self, kind: str = "change") -> None:
        self._due = None
        try:
            self.line.send_text(to_json({"type": kind, **self._picture()}, self._lang))
        except Refusal as refusal:
            self.bye(refusal)
        except Exception as error:
            log_failure("drawing the TV", error)
            self.line.drop()


def add_routes(pages: Blueprint, site: Site, sockets: Sockets) -> Blueprint:
    renderer, wire, pairings = Renderer(site.registry), HtmlWire(site.registry), Pairings(site.rooms.clock)

    def admission(room: LiveRoom) -> Callable[[], bool]:
        """Whether this request's browser may watch, now and whenever it is asked again."""
        key, visitor = key_of(request.cookies.get("tv", "")), site.visitor(room)
        seat_key = key_of(visitor.token) if visitor else None

        def admitted() -> bool:
            seat = room.seat_of(seat_key) if seat_key else None
            return key in room.feed.room.floor.tvs or bool(seat and not seat.left)

        return admitted

    @pages.get("/tv")
    def tv_door() -> ResponseReturnValue:
        token = request.cookies.get("tv") or new_token()
        wait = pairings.of(key_of(token))
        if wait and wait.room:
            pairings.end(wait.key)
            return redirect(f"/r/{wait.room}/tv")
        if wait is None:
            site.pace_entry()
            wait = pairings.begin(key_of(token))
        response = make_response(str(renderer.template("tv_door.html", {}, site.lang(), number=wait.code)))
        site.remember(response, "tv", token)
        return response

    @pages.post("/r/<code>/tv")
    def pair_tv(code: str) -> Response:
        typed = request.form.get("number", "")
        room = site.room(code)
        try:
            visitor = site.seated(room)
            site.pace_move(visitor)
            wait = pairings.showing(typed)
        except Refusal as refusal:
            return answer_response(refused(refusal), site.lang())
        answer = answered(lambda reply: room.submit(visitor.seat, {"do": TvOn.do, "key": wait.key}, reply))
        if answer.ok:
            wait.room = room.id
        return answer_response(answer, site.lang())

    @pages.get("/r/<code>/tv")
    def tv(code: str) -> ResponseReturnValue:
        room = site.room(code)
        if not admission(room)():
            return redirect("/tv")
        link = site.invitation(room.id)
        values = {"code": room.id, "address": link.partition("://")[2].rpartition("/r/")[0]}
        qr = qr_of(link) if site.lan else None
        return str(renderer.template("tv.html", {}, site.lang(room.lang), qr=qr, **values))

    def tv_socket(ws: Any, code: str) -> None:
        try:
            site.check_origin()
            room = site.room(code)
            if not (admitted := admission(room))():
                raise _OFF
        except Refusal as refusal:
            Connection(ws, wire, site.lang()).bye(refusal)
            return
        lang = site.lang(room.lang)

        def current() -> dict[str, Any]:
            if not admitted():
                raise _OFF
            return picture_of(room.view(None), site.registry, renderer, lang)

        screen = Tv(ws, wire, lang, current)
        for old in [each for each in room.feed.watchers(None) if isinstance(each, Tv)][: 1 - limits.TVS.most]:
            room.feed.unwatch(old)
            old.bye(limits.TVS.refusal("replaced"))
        with sockets.holding(room, screen):
            room.feed.watch(screen)
            screen.show("opening")
            screen.beat(site.rooms.clock())
            screen.line.read(lambda _: screen.hang_up(1008))

    Sock().route("/r/<code>/tv/socket", bp=pages)(tv_socket)
    return pages
