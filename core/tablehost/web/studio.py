"""The studio's page, and the requests that its script and a room's shelf make."""

import re
from typing import Any

from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from tablehost import limits
from tablehost.live.rooms import answered
from tablehost.live.shelves import Shelved
from tablehost.live.worker import Review
from tablehost.refusal import Refusal
from tablehost.room.moves import refused
from tablehost.text import Text
from tablehost.web.access import Site, key_of, new_token
from tablehost.web.api import answer_response, json_response
from tablehost.web.diagram import diagram
from tablehost.web.render import Renderer

_COOKIE = "shelf"
# The longest that browsers keep a cookie. Each look at the shelf starts it again.
_COOKIE_SECONDS = 400 * 86_400
_KEY = re.compile(r"[a-z0-9]{1,40}")
_UNTITLED = Text("Untitled", "未命名")


def blueprint(site: Site, renderer: Renderer) -> Blueprint:
    studio = Blueprint("studio", __name__)
    workshop, shelves = site.rooms.workshop, site.rooms.shelves

    def pace(limit: limits.Limit) -> None:
        workshop.pace(limit, site.address())

    def answer(**fields: object) -> Response:
        return json_response({"ok": True, **fields}, site.lang())

    def drawn(file: str, **values: object) -> str:
        return str(renderer.template(file, {}, site.lang(), **values))

    def told(review: Review) -> dict[str, Any]:
        lang = site.lang()
        names = {stage: name[lang] for stage, name in (review.phase_names or {}).items()}
        return {
            "faults": [{"line": _line(fault.place), "cause": fault.cause} for fault in review.faults],
            "name": review.lid and review.lid.name,
            "flow": review.stages and diagram(review.stages, names),
            "run": review.run and drawn("studio_run.html", run=review.run),
            "passed": review.passed,
        }

    def with_token(response: Response, token: str) -> Response:
        site.remember(response, _COOKIE, token, _COOKIE_SECONDS)
        return response

    @studio.get("/studio")
    def page() -> Response:
        reader = site.registry.reader
        html = drawn(
            "studio.html",
            shelf=[each for each in site.registry.cartridges.values() if each.director == reader.id],
            suffixes=reader.suffixes,
            model=workshop.model_name,
            may_create=site.may_create(),
        )
        return with_token(Response(html, mimetype="text/html"), request.cookies.get(_COOKIE) or new_token())

    @studio.get("/studio/originals/<cartridge>")
    def original(cartridge: str) -> Response:
        if (found := site.registry.cartridges.get(cartridge)) is None:
            raise Refusal("not_found", Text("That is not on the shelf.", "游戏架上没有这个卡带。"))
        return answer(source=found.source, name=found.name)

    @studio.post("/studio/check")
    def check() -> Response:
        pace(limits.CHECKS)
        return answer(**told(workshop.check(_text(limits.CARTRIDGE))))

    @studio.post("/studio/dry-run")
    def dry_run() -> Response:
        pace(limits.DRY_RUNS)
        return answer(**told(workshop.dry_run(_text(limits.CARTRIDGE), site.lang())))

    @studio.get("/studio/shelf")
    def shelf() -> Response:
        return answer(html=drawn("studio_shelf.html", own=shelves.of(_owner())))

    @studio.get("/studio/shelf/<key>")
    def fetch(key: str) -> Response:
        source = shelves.source(_owner(), key)
        return answer(source=source, name=next(s.title for s in shelves.of(_owner()) if s.key == key))

    @studio.put("/studio/shelf/<key>")
    def keep(key: str) -> Response:
        owner, source = _owner(), _text(limits.CARTRIDGE)
        if not _KEY.fullmatch(key):
            raise Refusal(
                "not_found", Text("That is no name for a place on a shelf.", "游戏架上没有这个位置。")
            )
        pace(limits.DRY_RUNS)
        problem = None
        try:
            review = workshop.dry_run(source, site.lang())
        except Refusal as refusal:
            # The author's text is kept whatever became of the dry run.
            review, problem = Review(), refusal.message
        given = request.args.get("title", "").strip()[: limits.TITLE.most]
        title = review.lid.name if review.lid else Text(given) if given else _UNTITLED
        shelved = Shelved(key, title, review.lid if review.passed else None)
        shelves.keep(owner, shelved, source, operator=site.trusted())
        return answer(problem=problem, **told(review))

    @studio.delete("/studio/shelf/<key>")
    def remove(key: str) -> Response:
        shelves.remove(_owner(), key)
        return answer()

    @studio.post("/studio/draft")
    def begin_draft() -> Response:
        owner, rulebook = _owner(), _text(limits.RULEBOOK)
        if not site.may_create():
            message = Text("Only those who may create rooms can draft.", "只有可以创建房间的人才能起草。")
            raise Refusal("operator_only", message)
        if not workshop.model_name:
            raise Refusal(
                "no_model", Text("No model is connected to this server.", "这台服务器没有连接模型。")
            )
        if not rulebook.strip():
            raise Refusal("no_rulebook", Text("Write or paste the game's rules.", "请写下或粘贴游戏规则。"))
        workshop.may_draft()
        pace(limits.DRAFTINGS)
        workshop.begin_draft(owner, rulebook)
        return answer()

    @studio.get("/studio/draft")
    def follow_draft() -> Response:
        if (drafting := workshop.drafts.get(_owner())) is None:
            return answer(progress=None)
        return answer(progress=list(drafting.progress), source=drafting.source, problem=drafting.problem)

    @studio.delete("/studio/draft")
    def drop_draft() -> Response:
        workshop.drop_draft(_owner())
        return answer()

    @studio.get("/r/<code>/shelf")
    def in_room(code: str) -> Response:
        room, token = site.room(code), request.cookies.get(_COOKIE)
        founder = site.seated(room).seat == room.feed.room.founder
        own = shelves.of(key_of(token)) if token else []
        response = answer(
            html=drawn("own_shelf.html", own=own, founder=founder, connected=workshop.model_name)
        )
        return with_token(response, token) if token else response

    @studio.post("/r/<code>/shelf/<key>")
    def play(code: str, key: str) -> Response:
        site.pace_move(site.seated(site.room(code)))
        source = shelves.source(_owner(), key)
        if not (lid := next(s.lid for s in shelves.of(_owner()) if s.key == key)):
            message = Text("This is still a draft. Mend it in the studio.", "这还是草稿，请先在工坊里改好。")
            raise Refusal("broken_cartridge", message)
        pace(limits.DRY_RUNS)
        workshop.read(source)
        # Fetched again: meanwhile the room could leave memory.
        room = site.room(code)
        seat, move = site.seated(room).seat, {"do": "load", "cartridge": lid.id, "source": source}
        return answer_response(answered(lambda reply: room.submit(seat, move, reply)), site.lang())

    @studio.errorhandler(Refusal)
    def refuse(refusal: Refusal) -> Response:
        return answer_response(refused(refusal), site.lang())

    return studio


def _owner() -> str:
    if token := request.cookies.get(_COOKIE):
        return key_of(token)
    message = Text(
        "This browser has no shelf. Allow cookies, and open the studio again.",
        "这个浏览器还没有游戏架。请允许 Cookie，然后重新打开工坊。",
    )
    raise Refusal("no_seat", message)


def _text(limit: limits.Limit) -> str:
    # A character takes four bytes at most. A longer body of unknown length is cut off without an error.
    request.max_content_length = 4 * limit.most + 4
    try:
        text = request.get_data().decode("utf-8-sig")
    except RequestEntityTooLarge:
        raise limit.refusal("too_large") from None
    except UnicodeDecodeError:
        message = Text("That is not UTF-8 text. Save it as UTF-8.", "这不是 UTF-8 文本，请另存为 UTF-8。")
        raise Refusal("bad_text", message) from None
    if len(text) > limit.most:
        raise limit.refusal("too_large")
    return text


def _line(place: str) -> int:
    number = place.rpartition(":")[2]
    return int(number) if number.isdecimal() else 1
