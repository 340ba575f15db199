"""The routes about a room's personas: character cards in and out, and what the model has cost."""

import io
import re
from typing import Any

import gevent
from flask import Blueprint, Response, request, send_file
from msgspec.structs import asdict
from werkzeug.exceptions import RequestEntityTooLarge

from tablehost import limits
from tablehost.live.room import LiveRoom
from tablehost.live.rooms import answered
from tablehost.plugins.mind import Mind, Persona
from tablehost.plugins.model import Usage
from tablehost.refusal import Refusal
from tablehost.text import Text
from tablehost.web import routes
from tablehost.web.access import Site
from tablehost.web.api import answer_response, json_response

_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]')


def blueprint(site: Site) -> Blueprint:
    api = Blueprint("personas", __name__)

    @routes.BRING.on(api)
    def bring(code: str) -> Response:
        site.pace_move(site.seated(site.room(code)))
        persona = _read(_mind(site, Persona.mind), _upload(), request.args.get("name"))
        # Fetched again: while the file came in, the room could leave memory.
        room = site.room(code)
        seat, lang = site.seated(room).seat, room.lang
        move = {
            "do": "adopt",
            "id": persona.id,
            "name": persona.name[lang],
            "character": persona.character[lang],
            "manner": persona.manner[lang],
            "summary": persona.summary[lang],
            "tags": list(persona.tags),
            "emblem": persona.emblem,
            "credit": persona.credit,
        }
        return answer_response(answered(lambda reply: room.submit(seat, move, reply)), site.lang(lang))

    @routes.PERSONA.on(api)
    def download(code: str, persona_id: str) -> Response:
        room = site.room(code)
        site.seated(room)
        persona = room.feed.room.cast.get(persona_id) or site.registry.personas.get(persona_id)
        if persona is None:
            raise Refusal("not_found", Text("This room has no such persona.", "这个房间里没有这个角色。"))
        lang = site.lang(room.lang)
        card = io.BytesIO(_mind(site, persona.mind).write_persona(persona, lang))
        # Clients that read only the ASCII name would make a hidden file of a Chinese one without the prefix.
        name = "tablehost-" + _NOT_IN_A_FILE_NAME.sub("_", persona.name[lang])
        return send_file(card, "application/json", as_attachment=True, download_name=f"{name}.json")

    @routes.USAGE.on(api)
    def usage(code: str) -> Response:
        room = site.room(code)
        site.seated(room)
        return json_response(usage_of(room), site.lang(room.lang))

    return api


def usage_of(room: LiveRoom) -> dict[str, Any]:
    game = room.feed.room.game
    if game and not game.over:
        message = Text(
            "Usage is shown once the game is over, since it could give away which persona is acting.",
            "用量要等本局结束后才显示，否则可能暴露哪个角色在行动。",
        )
        raise Refusal("game_on", message)
    stages = room.spent()
    mind = room.registry.minds.get(Persona.mind)
    return {
        "stages": {stage: asdict(usage) for stage, usage in stages.items()},
        "total": asdict(sum(stages.values(), Usage())),
        "budget": mind.budget if mind else None,
    }


def _mind(site: Site, mind: str) -> Mind:
    if mind not in site.registry.minds:
        message = Text("This server has no plugin for personas.", "这台服务器没有安装角色插件。")
        raise Refusal("not_found", message)
    return site.registry.minds[mind]


def _upload() -> bytes:
    # One more, because a body of unknown length is cut off at this one without an error.
    request.max_content_length = limits.CHARACTER_CARD.most + 1
    try:
        if len(data := request.get_data()) <= limits.CHARACTER_CARD.most:
            return data
    except RequestEntityTooLarge:
        pass
    raise limits.CHARACTER_CARD.refusal("too_large")


def _read(mind: Mind, data: bytes, name: str | None) -> Persona:
    """On a thread, so that a large file delays nobody's move."""

    def attempt() -> Persona | Exception:
        # The pool would print a refusal's traceback.
        try:
            return mind.read_persona(data, name)
        except Exception as error:
            return error

    read: Persona | Exception = gevent.get_hub().threadpool.apply(attempt)
    if isinstance(read, Exception):
        raise read
    return read
