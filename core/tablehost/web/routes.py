"""Every route of the API, declared once: the server and the OpenAPI description are both made from these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from msgspec import Struct

from tablehost.plugins.forms import Form, Label
from tablehost.plugins.model import Usage
from tablehost.room.moves import Answer, Move
from tablehost.room.view import LineView, View
from tablehost.text import Lang, Text

if TYPE_CHECKING:
    from flask import Blueprint

Handler = TypeVar("Handler", bound=Callable[..., Any])


class NewSeat(Form):
    name: Annotated[str, Label("Nickname", "昵称")]


class NewRoom(NewSeat):
    lang: Lang | None = None


class Seating(Struct):
    room: str
    seat: str
    token: str


class Transfer(Struct):
    link: str
    secret: str
    seconds: int
    qr: str


class TransferSecret(Form):
    secret: str


class Lines(Struct):
    stream: list[LineView]


class Spending(Struct):
    stages: dict[str, Usage]
    total: Usage
    budget: int | None


@dataclass(frozen=True)
class Route:
    id: str
    method: Literal["GET", "POST", "DELETE"]
    rule: str
    summary: Text
    answer: Any = dict[str, Any]
    """The type of its JSON answer."""
    status: int = 200
    body: type[Form] | type[bytes] | None = None
    token: Literal["seat", "operator"] | None = "seat"
    query: Mapping[str, Text] = field(default_factory=dict)
    also: tuple[str, ...] = ()
    """The media types other than JSON that it can answer in."""

    def on(self, blueprint: "Blueprint") -> Callable[[Handler], Handler]:
        return blueprint.route(self.rule, methods=[self.method])


PARTS = {
    "code": Text("The room's code.", "房间号。"),
    "seat": Text("The seat's id.", "座位的 id。"),
    "persona_id": Text("The persona's id.", "角色的 id。"),
}
"""What each blank in a rule stands for."""

HEALTH = Route(
    "health", "GET", "/healthz", Text("Check that the server is up", "检查服务器是否就绪"), Answer, token=None
)
METRICS = Route(
    "metrics",
    "GET",
    "/metrics",
    Text("Get Prometheus metrics, as the operator", "管理者获取 Prometheus 监控指标"),
    None,
    token="operator",
    also=("text/plain",),
)
DESCRIPTION = Route(
    "describe",
    "GET",
    "/api/openapi.json",
    Text("Get this description", "获取本接口描述"),
    token=None,
)
FOUND = Route(
    "found_room",
    "POST",
    "/api/rooms",
    Text("Create a room, as its founder", "创建房间并成为房主"),
    Seating,
    201,
    NewRoom,
    "operator",
)
SIT = Route(
    "take_seat", "POST", "/api/rooms/<code>/seats", Text("Take a seat", "入座"), Seating, 201, NewSeat, None
)
TRANSFER = Route(
    "offer_seat",
    "POST",
    "/api/rooms/<code>/seats/<seat>/transfer",
    Text("Make a one-use link that moves a seat", "生成转移座位的一次性链接"),
    Transfer,
    201,
)
TAKE_TRANSFER = Route(
    "take_offered_seat",
    "POST",
    "/api/rooms/<code>/transfers",
    Text(
        "Take a seat with its link's secret, revoking the old token", "凭链接的密钥接手座位，旧令牌随即失效"
    ),
    Seating,
    201,
    TransferSecret,
    None,
)
DELETE = Route(
    "delete_room",
    "DELETE",
    "/api/rooms/<code>",
    Text("Erase the room, as its founder", "房主删除房间"),
    Answer,
)
VIEW = Route("view", "GET", "/api/rooms/<code>", Text("Get your seat's view", "获取本座位的视图"), View)
STREAM = Route(
    "stream",
    "GET",
    "/api/rooms/<code>/stream",
    Text("Get a page of earlier lines", "获取更早的一页消息"),
    Lines,
    query={
        "before": Text("The id of the line that the page ends before.", "取这条消息之前的一页，填消息的 id。")
    },
)
MOVE = Route(
    "move",
    "POST",
    "/api/rooms/<code>/moves",
    Text("Make a move", "执行操作"),
    Answer,
    body=Move,
)
SOCKET = Route(
    "socket",
    "GET",
    "/api/rooms/<code>/socket",
    Text("Open a WebSocket for moves and changes", "打开 WebSocket，收发操作与变化"),
    None,
    101,
    query={"format": Text("`json`, or `html` for page fragments.", "`json`，或用 `html` 获取页面片段。")},
)
EXPORT = Route(
    "export",
    "GET",
    "/api/rooms/<code>/export",
    Text("Export all that you may see", "导出你能看到的全部内容"),
    query={"format": Text("`json`, `md` or `csv`.", "`json`、`md` 或 `csv`。")},
    also=("text/markdown", "text/csv"),
)
BRING = Route(
    "import_persona",
    "POST",
    "/api/rooms/<code>/personas",
    Text("Seat the persona on a character card", "导入角色卡并让角色入座"),
    Answer,
    body=bytes,
    query={"name": Text("The persona's name, if the card has none.", "角色卡没有名字时，用它作名字。")},
)
PERSONA = Route(
    "export_persona",
    "GET",
    "/api/rooms/<code>/personas/<path:persona_id>",
    Text("Download a persona as a character card", "把角色下载为角色卡"),
)
USAGE = Route(
    "usage",
    "GET",
    "/api/rooms/<code>/usage",
    Text("Get model usage, between games", "查看模型用量（对局中不可用）"),
    Spending,
)


def all_routes() -> list[Route]:
    return [route for route in globals().values() if isinstance(route, Route)]
