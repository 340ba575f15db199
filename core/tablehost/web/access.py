"""Who is asking, and whether they may."""

import hashlib
import ipaddress
import secrets
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from flask import Response, request

from tablehost import limits
from tablehost.live.pace import Pace
from tablehost.live.room import Clock, LiveRoom
from tablehost.live.rooms import Rooms
from tablehost.refusal import Refusal
from tablehost.text import LANGS, Lang, Text
from tablehost.web.operator_key import new_key

# Nobody on the internet can own a name with these endings, so none can be rebound to this machine.
_PRIVATE_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test")
_COOKIE_SECONDS = 30 * 86_400
_PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Forwarded", "Via")


@dataclass(frozen=True)
class Settings:
    port: int = 0
    lan: str | None = None
    """This machine's address on the local network, when phones are admitted."""
    url: str | None = None
    """The public address, when a reverse proxy stands in front."""
    open: bool = False
    moves_per_second: int = limits.MOVES.most
    operator_key: str = field(default_factory=new_key, repr=False)


@dataclass(frozen=True)
class Visitor:
    seat: str
    token: str = field(repr=False)

    def receipt(self, move_id: object) -> bytes:
        """A move's key in the store. Only the token, which is not stored, ties it to the seat."""
        return hashlib.blake2b(repr(move_id).encode(), key=self.token.encode(), digest_size=16).digest()


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Allowance:
    """A limit on how often something is done in a minute, counted apart for each key."""

    def __init__(self, limit: limits.Limit, clock: Clock) -> None:
        self._limit = limit
        self._pace = Pace(limit.most / 60, limit.most, clock)

    def check(self, key: str) -> None:
        if self._pace.spent(key):
            raise self._limit.refusal("too_fast")

    def spend(self, key: str) -> None:
        if not self._pace.take(key):
            raise self._limit.refusal("too_fast")


class Site:
    """One server's rooms and access rules. Its methods judge the current request."""

    def __init__(self, rooms: Rooms, settings: Settings) -> None:
        self.rooms = rooms
        self.registry = rooms.registry
        self.settings = settings
        self.lan = bool(settings.lan or settings.url)
        self._moves_limit = replace(limits.MOVES, most=settings.moves_per_second)
        burst = settings.moves_per_second * limits.BURST.most
        self._moves = Pace(settings.moves_per_second, burst, rooms.clock)
        self._misses = Allowance(limits.MISSES, rooms.clock)
        self._entries = Allowance(limits.ENTRIES, rooms.clock)
        self._reads = Allowance(limits.READS, rooms.clock)
        self._files = Allowance(limits.FILES, rooms.clock)
        self._address_files = Allowance(limits.ADDRESS_FILES, rooms.clock)

    def invitation(self, code: str) -> str:
        """The address that a phone can open."""
        root = self.settings.url or request.host_url
        if self.settings.lan and not self.settings.url and _is_loopback(_hostname(request.host)):
            root = f"http://{self.settings.lan}:{self.settings.port}"
        return f"{root.rstrip('/')}/r/{code}"

    def lang(self, default: Lang = "en") -> Lang:
        accepted = (tag[:2].lower() for tag, _ in request.accept_languages)
        for asked in (request.args.get("lang"), request.cookies.get("lang"), *accepted):
            if asked in LANGS:
                return asked
        return default

    def check_origin(self) -> None:
        """Refuse a write or a socket that another site's page started, or that came by an unknown name."""
        host, public = _hostname(request.host), urlsplit(self.settings.url or "")
        if not (host and (_is_private(host) or host == public.hostname)):
            message = Text(
                "This server does not answer to that host name. Use its address, or start it with --url.",
                "服务器不接受这个主机名。请使用它的 IP 地址，或在启动时加上 --url。",
            )
            raise Refusal("wrong_host", message)
        origin = request.headers.get("Origin")
        schemes = ("https",) if self.secure() else ("http", "https")
        own = (self.settings.url, *(f"{scheme}://{request.host.lower()}" for scheme in schemes))
        if origin is not None and origin.lower() not in own:
            message = Text(
                "That came from another site's page. Open the room at its own address.",
                "这个请求来自其他网站的页面。请用房间自己的地址打开。",
            )
            raise Refusal("wrong_origin", message)

    def is_operator(self, key: str | None) -> bool:
        return secrets.compare_digest(key_of(key or ""), key_of(self.settings.operator_key))

    def may_create(self) -> bool:
        return self.settings.open or self.trusted()

    def room(self, code: str) -> LiveRoom:
        room = self.rooms.get(code)
        if room and self.visitor(room):
            return room
        # Past the limit, a right guess must look like a wrong one.
        self._misses.check(self.address())
        if room is None:
            self._misses.spend(self.address())
            message = Text(
                "There is no room with that code. Check it and try again.", "没有这个房间号，请核对后再试。"
            )
            raise Refusal("unknown_room", message, "code")
        return room

    def visitor(self, room: LiveRoom, even_left: bool = False) -> Visitor | None:
        token = _bearer() or request.cookies.get(f"seat_{room.id}")
        seat = room.seat_of(key_of(token)) if token else None
        return Visitor(seat.id, token) if seat and token and (even_left or not seat.left) else None

    def seated(self, room: LiveRoom, even_left: bool = False) -> Visitor:
        if visitor := self.visitor(room, even_left):
            return visitor
        message = Text(
            "You have no seat in this room. Join it, and send the token that you are given.",
            "你在这个房间里没有座位。请先加入，并带上得到的令牌。",
        )
        raise Refusal("no_seat", message)

    def pace_entry(self) -> None:
        if not self.trusted():
            self._entries.spend(self.address())

    def pace_read(self) -> None:
        if not self.trusted():
            self._reads.spend(self.address())

    def pace_file(self, visitor: Visitor | None = None) -> None:
        """Count a costly request. Seats are free to take, so their address has an allowance as well."""
        if not self.trusted():
            if visitor:
                self._files.spend(visitor.token)
            self._address_files.spend(self.address())

    def pace_move(self, visitor: Visitor) -> None:
        if not self._moves.take(visitor.token):
            raise self._moves_limit.refusal("too_fast")

    def remember(self, response: Response, name: str, secret: str, seconds: int = _COOKIE_SECONDS) -> None:
        response.set_cookie(name, secret, seconds, secure=self.secure(), httponly=True, samesite="Lax")

    def secure(self) -> bool:
        """Whether the visitor came by the public HTTPS address, and not straight to the port."""
        url = self.settings.url or ""
        return url.startswith("https:") and (_proxied() or url == f"https://{request.host.lower()}")

    def trusted(self) -> bool:
        """The operator: whoever has their key, or sits at this machine and did not come through a proxy."""
        proxied = self.settings.url or _proxied()
        local = _is_loopback(request.remote_addr or "") and _is_loopback(_hostname(request.host))
        return (local and not proxied) or self.is_operator(_bearer() or request.cookies.get("operator"))

    def address(self) -> str:
        peer = request.remote_addr or ""
        if _is_loopback(peer):
            # Only the last hop was written by our proxy; the client chose the rest.
            peer = request.headers.get("X-Forwarded-For", peer).rpartition(",")[2].strip()
        if isinstance(ip := _as_ip(peer), ipaddress.IPv6Address):
            # One household has a whole /64 to pick addresses from.
            return str(ip.ipv4_mapped or ip.packed[:8].hex())
        return peer


def _proxied() -> bool:
    # Left to its defaults, nginx adds no header and names the loopback as host, but speaks HTTP/1.0.
    old = request.environ["SERVER_PROTOCOL"] == "HTTP/1.0"
    return old or any(header in request.headers for header in _PROXY_HEADERS)


def _bearer() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _hostname(host: str) -> str:
    return (host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]).lower()


def _as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    return host == "localhost" or bool((ip := _as_ip(host)) and ip.is_loopback)


def _is_private(host: str) -> bool:
    return "." not in host or host.endswith(_PRIVATE_ENDINGS) or _as_ip(host) is not None
