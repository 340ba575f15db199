"""What the founder does that is not a move: moving a seat to another phone, and deleting the room."""

import segno
from flask import Blueprint, Response

from tablehost import limits
from tablehost.live.rooms import answered
from tablehost.room import transfer
from tablehost.room.moves import Answer
from tablehost.web import routes
from tablehost.web.access import Site, key_of, new_token
from tablehost.web.api import answer_response, body_of, json_response, seating


def blueprint(site: Site) -> Blueprint:
    api = Blueprint("founder", __name__)

    @routes.TRANSFER.on(api)
    def offer(code: str, seat: str) -> Response:
        room, secret = site.room(code), new_token()
        visitor, lang = site.seated(room), site.lang(room.lang)
        site.pace_move(visitor)
        answer = answered(
            lambda reply: room.enact(lambda t: transfer.offer(t, visitor.seat, seat, key_of(secret)), reply)
        )
        if not answer.ok:
            return answer_response(answer, lang)
        # After the #, a browser keeps the secret out of every request line, and so out of a proxy's log.
        link = f"{site.invitation(room.id)}/seat#{secret}"
        qr = segno.make_qr(link, error="m").svg_data_uri(light="#fff")
        return json_response(routes.Transfer(link, secret, limits.TRANSFER.most, qr), lang, 201)

    @routes.TAKE_TRANSFER.on(api)
    def accept(code: str) -> Response:
        key, token = key_of(body_of(routes.TransferSecret).secret), new_token()
        room = site.room(code)
        site.pace_entry()
        visitor = site.visitor(room)
        holding = visitor.seat if visitor else None
        answer = answered(
            lambda reply: room.enact(lambda t: transfer.accept(t, key, key_of(token), holding), reply)
        )
        return seating(site, room, answer, token)

    @routes.DELETE.on(api)
    def delete(code: str) -> Response:
        room = site.room(code)
        site.rooms.delete(room, site.seated(room).seat)
        return answer_response(Answer(True), site.lang(room.lang))

    return api
