"""The HTTP API. Browsers, bots and tests all use it."""

from functools import cache, partial
from typing import Any, TypeVar

from flask import Blueprint, Response, request

from tablehost.live.room import LiveRoom
from tablehost.live.rooms import answered
from tablehost.plugins.forms import Form
from tablehost.refusal import Refusal
from tablehost.room.codec import to_json
from tablehost.room.moves import Answer
from tablehost.text import Lang, Text
from tablehost.web import export, routes
from tablehost.web.access import Site, key_of, new_token
from tablehost.web.openapi import openapi
from tablehost.web.wire import answer_fields, read_json, take_move

F = TypeVar("F", bound=Form)

_STATUS = {
    401: {"no_seat"},
    403: {
        "room_locked",
        "wrong_host",
        "wrong_origin",
        "operator_only",
        "not_yours",
        "not_asked",
        "game_card",
    },
    404: {"unknown_room", "unknown_handle", "not_found"},
    405: {"wrong_method"},
    409: {"name_taken", "title_taken", "already_in", "not_open", "game_on", "table_full", "room_full"},
    410: {"link_spent", "room_deleted"},
    413: {"too_large"},
    429: {"too_fast"},
    500: {"server_error"},
    503: {"server_full", "not_saved"},
}


def status_of(code: str | None) -> int:
    return next((status for status, codes in _STATUS.items() if code in codes), 400)


def answer_response(answer: Answer, lang: Lang) -> Response:
    return json_response(answer_fields(answer), lang, 200 if answer.ok else status_of(answer.code))


def blueprint(site: Site) -> Blueprint:
    api = Blueprint("api", __name__)
    description = cache(partial(openapi, site.registry))

    @routes.HEALTH.on(api)
    def healthz() -> Response:
        return json_response({"ok": True}, "en")

    @routes.DESCRIPTION.on(api)
    def describe() -> Response:
        return json_response(description(site.lang()), site.lang())

    @routes.FOUND.on(api)
    def found_room() -> Response:
        if not site.may_create():
            message = Text(
                "Only this server's operator can create rooms. Open the link that it printed at start.",
                "只有服务器的管理者可以创建房间。请打开它启动时显示的链接。",
            )
            raise Refusal("operator_only", message)
        site.pace_entry()
        form, token = body_of(routes.NewRoom), new_token()
        return seating(site, *site.rooms.found(form.lang or site.lang(), form.name, key_of(token)), token)

    @routes.SIT.on(api)
    def take_seat(code: str) -> Response:
        # The body first: while a slow client kept us waiting, the room could leave memory.
        form, token = body_of(routes.NewSeat), new_token()
        room = site.room(code)
        site.pace_entry()
        return seating(site, room, answered(lambda reply: room.join(form.name, key_of(token), reply)), token)

    @routes.VIEW.on(api)
    def view(code: str) -> Response:
        room = site.room(code)
        return json_response(room.view(site.seated(room).seat), site.lang(room.lang))

    @routes.STREAM.on(api)
    def stream(code: str) -> Response:
        room = site.room(code)
        lines = room.page(site.seated(room).seat, request.args.get("before", ""))
        return json_response(routes.Lines(lines), site.lang(room.lang))

    @routes.MOVE.on(api)
    def move(code: str) -> Response:
        body = request.get_data()
        room = site.room(code)
        # A seat that has left can still resend its `leave`; the rules refuse it all else.
        visitor = site.seated(room, even_left=True)
        answer = answered(lambda reply: take_move(site, room, visitor, body, lambda _, answer: reply(answer)))
        return answer_response(answer, site.lang(room.lang))

    @routes.EXPORT.on(api)
    def download(code: str) -> Response:
        room = site.room(code)
        return export.response(
            room, site.seated(room).seat, request.args.get("format", "json"), site.lang(room.lang)
        )

    return api


def seating(site: Site, room: LiveRoom, answer: Answer, token: str) -> Response:
    lang = site.lang(room.lang)
    if not answer.ok:
        return answer_response(answer, lang)
    response = json_response(routes.Seating(room.id, str(answer.seat), token), lang, 201)
    site.remember(response, f"seat_{room.id}", token)
    return response


def body_of(form: type[F]) -> F:
    body = read_json(request.get_data())
    if not isinstance(body, dict):
        message = Text("Send a JSON object with a `{field}`.", "请发送带有 `{field}` 的 JSON 对象。")
        raise Refusal("bad_json", message.format(field=next(iter(form.model_fields))))
    return form.read(body)


def json_response(value: Any, lang: Lang, status: int = 200) -> Response:
    return Response(to_json(value, lang), status, content_type="application/json")
