"""The pages that people open: the landing page, a room's door, the room, and errors."""

import gzip
import mimetypes
import re
from collections import Counter
from collections.abc import Callable
from functools import cache

import segno
from flask import Blueprint, Response, abort, current_app, redirect, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from tablehost import limits
from tablehost.plugins.forms import fields_of, read_typed
from tablehost.refusal import Refusal
from tablehost.room import codec
from tablehost.room.moves import REACTIONS, GoAround
from tablehost.room.seats import LOCKED
from tablehost.text import LANGS, Lang, Text
from tablehost.web import fragments, studio
from tablehost.web.access import Site
from tablehost.web.api import status_of
from tablehost.web.personas import usage_of
from tablehost.web.render import Renderer

_YEAR = 365 * 86_400

# Windows can map .js to text/plain, and browsers refuse to run such a module.
mimetypes.add_type("text/javascript", ".js")


def blueprint(site: Site) -> Blueprint:
    pages = Blueprint("pages", __name__)
    renderer = Renderer(site.registry)
    pack_once = cache(gzip.compress)
    pages.register_blueprint(studio.blueprint(site, renderer))

    def show(file: str, lang: Lang, status: int = 200, /, **values: object) -> Response:
        html = renderer.template(file, {}, lang, **values)
        return Response(html, status, mimetype="text/html")

    def error(refusal: Refusal, status: int) -> Response:
        return show("error.html", site.lang(), status, refusal=refusal, status=status)

    def welcome(status: int, /, **values: object) -> Response:
        return show("landing.html", site.lang(), status, may_create=site.may_create(), **values)

    pages.record_once(lambda state: state.app.extensions.update({__name__: error}))

    @pages.get("/")
    def landing() -> Response:
        return welcome(200)

    @pages.get("/join")
    def join() -> ResponseReturnValue:
        typed = request.args.get("code", "")
        if not (code := re.sub(r"[\s-]", "", typed)):
            return welcome(400, problem=Text("Type the room's code.", "请输入房间号。"))
        try:
            return redirect(f"/r/{site.room(code).id}")
        except Refusal as refusal:
            return welcome(status_of(refusal.code), code=typed, problem=refusal.message)

    @pages.get("/r/<code>")
    def room(code: str) -> Response:
        live = site.room(code)
        visitor = site.visitor(live)
        view = live.view(None)
        lang = site.lang(view.lang)
        if visitor is None:
            founder = view.names.get(view.founder or "")
            return show("join.html", lang, code=view.room, founder=founder, locked=view.locked and LOCKED)
        link = site.invitation(view.room)
        playing = {persona.mind for persona in site.registry.personas.values()}
        page = show(
            "room.html",
            lang,
            code=view.room,
            you=visitor.seat,
            link=link,
            qr=qr_of(link) if site.lan else None,
            minds={id: mind for id, mind in site.registry.minds.items() if id in playing},
            personas=list(site.registry.personas.values()),
            reactions=REACTIONS,
            around_seconds=GoAround.model_fields["seconds"].default,
            shelf=site.registry.cartridges.values(),
            sheets=renderer.sheets(),
        )
        return _compressed(page)

    @pages.get("/r/<code>/seat")
    def seat(code: str) -> Response:
        live = site.room(code)
        return show("seat.html", site.lang(live.lang), code=live.id)

    @pages.get("/r/<code>/lines")
    def lines(code: str) -> Response:
        live = site.room(code)
        lang = site.lang()
        older = live.page(site.seated(live).seat, request.args.get("before", ""))
        body = codec.to_json(fragments.page(renderer, older, live.view(None).names, lang), lang)
        return Response(body, mimetype="application/json")

    @pages.get("/r/<code>/usage")
    def usage(code: str) -> Response:
        live = site.room(code)
        site.seated(live)
        try:
            return show("usage.html", site.lang(), declared=site.registry.stages, **usage_of(live))
        except Refusal as refusal:
            return show("usage.html", site.lang(), problem=refusal.message)

    @pages.post("/r/<code>/reading/<kind>/<knob>")
    def reading(code: str, kind: str, knob: str) -> Response:
        """How the list in the body would be read, for a sheet to show before it arms anything."""
        typed = request.get_data(as_text=True)
        site.seated(site.room(code))
        instrument = site.registry.instruments.get(kind) or abort(404)
        if not any(f.name == knob and f.kind in ("list", "grid") for f in fields_of(instrument.knobs)):
            abort(404)
        try:
            read = read_typed(instrument.knobs, knob, typed)
            limits.ITEMS.check(len(read))
        except Refusal as refusal:
            return show("reading.html", site.lang(), problem=refusal.message)
        if rows := [row for row in read if isinstance(row, list)]:
            return show("reading.html", site.lang(), rows=rows)
        return show("reading.html", site.lang(), copies=Counter(read))

    @pages.get("/assets/<edition>/<path:name>")
    def asset(edition: str, name: str) -> Response:
        body = renderer.assets.files.get(name) or abort(404)
        response = Response(body, mimetype=mimetypes.guess_type(name)[0] or "text/plain")
        # A page of another edition, as in an upgrade, gets this one's file but may not keep it.
        if edition == renderer.assets.edition:
            response.headers["Cache-Control"] = f"public, max-age={_YEAR}, immutable"
        return _compressed(response, pack_once)

    @pages.after_request
    def remember_language(response: Response) -> Response:
        if (lang := request.args.get("lang")) in LANGS and response.mimetype == "text/html":
            response.set_cookie("lang", lang, max_age=_YEAR, samesite="Lax")
        return response

    return pages


def error_page(refusal: Refusal, status: int) -> Response:
    """A refusal as a page, in the app that holds the blueprint."""
    error: Callable[[Refusal, int], Response] = current_app.extensions[__name__]
    return error(refusal, status)


def qr_of(link: str) -> Markup:
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, dark="#2c221b", light="#fff"))


def _compressed(response: Response, pack: Callable[[bytes], bytes] = gzip.compress) -> Response:
    """Not for a body with both a secret and someone else's text: its length could give the secret away."""
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.set_data(pack(response.get_data()))
        response.content_encoding = "gzip"
    return response
