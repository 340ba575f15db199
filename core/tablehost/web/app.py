"""The Flask app: its routes, and what holds for every request."""

from flask import Flask, Response, make_response, redirect, request
from werkzeug.exceptions import HTTPException

from tablehost import limits
from tablehost.ledger.rows import LedgerError
from tablehost.live import meters
from tablehost.live.room import NOT_SAVED
from tablehost.refusal import Refusal
from tablehost.room.cards import log_failure
from tablehost.room.moves import refused
from tablehost.text import Text
from tablehost.web import api, founder, line, metrics, pages, personas, routes, tv
from tablehost.web.access import Site
from tablehost.web.socket import Sockets

_HTTP_REFUSALS = {
    404: Refusal("not_found", Text("There is nothing at this address.", "这个地址上没有内容。")),
    405: Refusal(
        "wrong_method", Text("This address does not take that method.", "这个地址不接受该请求方法。")
    ),
    413: limits.FRAME.refusal("too_large"),
}
_WRONG_KEY = Refusal(
    "operator_only",
    Text(
        "This is not this server's operator's link. Copy the whole link that it printed at start.",
        "这不是这台服务器的管理者链接。请完整复制它启动时显示的链接。",
    ),
)
_FILE_RULES = {route.rule for route in (routes.EXPORT, routes.BRING, routes.PERSONA)}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_HTTPS_HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Strict-Transport-Security": f"max-age={180 * 86_400}",
}
_SERVER_ERROR = Refusal("server_error", Text("The server failed. Try again.", "服务器出错了，请再试一次。"))


def create_app(site: Site, sockets: Sockets) -> Flask:
    app = Flask(__name__, static_folder=None)
    # One more, because a body of unknown length is cut off at this one without an error.
    app.config.update(MAX_CONTENT_LENGTH=limits.FRAME.most + 1, SOCK_SERVER_OPTIONS=line.OPTIONS)
    for blueprint in (
        api.blueprint(site),
        founder.blueprint(site),
        metrics.blueprint(site, sockets.connections),
        personas.blueprint(site),
        sockets.blueprint,
        tv.add_routes(pages.blueprint(site), site, sockets),
    ):
        app.register_blueprint(blueprint)

    @app.before_request
    def admit() -> Response | None:
        if line.CROWDED in request.environ:
            raise limits.Limit(request.environ[line.CROWDED], limits.CONNECTIONS.what).refusal("server_full")
        if request.method not in ("GET", "HEAD") or request.blueprint == sockets.blueprint.name:
            site.check_origin()
        if request.url_rule and (code := (request.view_args or {}).get("code")):
            if request.url_rule.rule in _FILE_RULES:
                site.pace_file(site.seated(site.room(code)))
            elif request.url_rule.rule != routes.MOVE.rule:
                site.pace_read()
        if request.path == "/" and "key" in request.args:
            if not site.is_operator(request.args["key"]):
                raise _WRONG_KEY
            # The key moves to a cookie, so that it is not left in the address bar for others to read.
            response = make_response(redirect("/"))
            site.remember(response, "operator", site.settings.operator_key)
            return response
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.extend(_HEADERS)
        if site.secure():
            response.headers.extend(_HTTPS_HEADERS)
        if line.CROWDED in request.environ:
            response.headers["Connection"] = "close"
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.errorhandler(Exception)
    def refuse(error: Exception) -> Response:
        refusal = _refusal_for(error)
        if refusal is NOT_SAVED and request.url_rule and request.url_rule.rule == routes.MOVE.rule:
            # Its room could not be read, so the move never got to where answers are counted.
            meters.answers[refusal.code] += 1
        if request.path.startswith("/api/"):
            return api.answer_response(refused(refusal), site.lang())
        return make_response(pages.error_page(refusal, api.status_of(refusal.code)))

    return app


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, LedgerError):
        return NOT_SAVED
    if isinstance(error, HTTPException):
        return _HTTP_REFUSALS.get(error.code or 0) or Refusal(
            "bad_request", Text(error.description or error.name)
        )
    log_failure("a request", error)
    return _SERVER_ERROR
