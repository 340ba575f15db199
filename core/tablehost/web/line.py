"""A WebSocket's bytes. This is the one file that relies on how simple-websocket and pywsgi work inside."""

import logging
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.pywsgi import WSGIHandler
from simple_websocket import ConnectionClosed

from tablehost import limits
from tablehost.live import meters

log = logging.getLogger("tablehost")

CROWDED = "tablehost.crowded"
"""In the environ of a request whose connection came when the server was full: the most that it serves."""

_HTTP_PATIENCE_SECONDS = 60
_GOODBYE_SECONDS = 2
_HEAD_BUFFER = 1024
_PING = b"\x89\x00"


def text_frame(payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return bytes((0x81, size)) + payload
    if size < 65_536:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload


class Line:
    """Stands in for the socket. Writes never block: they gather, and go out together when the loop turns."""

    def __init__(self, sock: Any) -> None:
        self.used = False
        self._sock = sock
        self._loop = gevent.get_hub().loop
        self._buffer = bytearray()
        self._largest = 0
        self._flushing = False
        self._dropped = False

    def send_text(self, payload: bytes) -> None:
        self.sendall(text_frame(payload))

    def ping(self) -> None:
        self.sendall(_PING)

    def sendall(self, data: bytes) -> None:
        if self._dropped:
            return
        # One frame may be larger than the whole backlog, and must still get its chance to leave.
        if len(data) > self._largest:
            self._largest = len(data)
        if len(self._buffer) > limits.BACKLOG.most + self._largest:
            meters.DROPPED.inc()
            log.info("A client that was not reading was dropped.", extra={"event": "client_dropped"})
            self.drop()
            return
        self.used = True
        self._buffer += data
        if not self._flushing:
            self._flushing = True
            self._loop.run_callback(self._flush)

    def recv(self, size: int) -> bytes:
        # Waiting first saves a read that would find nothing, and lets the others in between a flood's reads.
        self._sock._wait(self._sock._read_event)
        data: bytes = self._sock.recv(size)
        return data

    def close(self) -> None:
        """The library is done reading. `finish` closes the connection, once its last words are out."""

    def hang_up(self, ws: Any, code: int) -> None:
        with suppress(ConnectionClosed):
            ws.close(code)
        gevent.spawn(self.finish)

    def finish(self) -> None:
        with gevent.Timeout(_GOODBYE_SECONDS, False):
            while self._flushing and not self._dropped:
                gevent.sleep(0.002)
        self.drop()

    def drop(self) -> None:
        self._dropped = True
        self._buffer.clear()
        # The request's reader still holds the descriptor, so closing alone would leave the connection up.
        with suppress(OSError):
            self._sock.shutdown(socket.SHUT_RDWR)

    def _flush(self) -> None:
        if not self._write():
            gevent.spawn(self._drain)

    def _drain(self) -> None:
        with suppress(OSError):
            while not self._write():
                with suppress(TimeoutError):
                    # The socket's own watcher stops when it closes. Any other would make libev abort.
                    self._sock._wait(self._sock._write_event)

    def _write(self) -> bool:
        """Hand the system what it will take. True when nothing is left."""
        try:
            if self._buffer:
                del self._buffer[: self._sock._sock.send(self._buffer)]
        except BlockingIOError:
            pass
        except OSError:
            self.drop()
        self._flushing = bool(self._buffer)
        return not self._flushing


class Handler(WSGIHandler):  # type: ignore[misc]
    """Gives a WebSocket the connection for good: no second descriptor, and no HTTP written after it."""

    line: Line | None = None

    def __init__(self, sock: Any, address: Any, server: Any) -> None:
        # A WebSocket keeps this buffer for as long as it is open, and never uses it.
        super().__init__(sock, address, server, sock.makefile("rb", _HEAD_BUFFER))

    def handle(self) -> None:
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(_HTTP_PATIENCE_SECONDS)
        self._crowded = len(self.server.pool) > self.server.most_connections
        super().handle()

    def log_error(self, msg: str, *args: object) -> None:
        """Say nothing of a malformed request: the library would quote it, with any key or token in it."""

    def get_environ(self) -> dict[str, Any]:
        environ: dict[str, Any] = super().get_environ()
        if self._crowded:
            environ[CROWDED] = self.server.most_connections
        if environ.get("HTTP_UPGRADE", "").lower() == "websocket":
            self.line = environ["werkzeug.socket"] = Line(self.socket)
            # Compression costs more memory and time than frames this small repay.
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
            environ.pop("HTTP_SEC_WEBSOCKET_PROTOCOL", None)
        return environ

    def process_result(self) -> None:
        if self.line and self.line.used:
            self.close_connection = True
            self.line.finish()
        else:
            super().process_result()


class _Reader:
    """In place of a thread: the request's own greenlet runs the library's read loop."""

    name = ""

    def __init__(self, target: Callable[[], None]) -> None:
        self.run = target

    def start(self) -> None:
        pass


class _Arrival:
    """In place of an event: the read loop calls `set` when a message has come."""

    def set(self) -> None:
        pass


# A frame somewhat over the limit is read and refused by name; one far over it closes the socket unread.
OPTIONS = {"thread_class": _Reader, "event_class": _Arrival, "max_message_size": 8 * limits.FRAME.most}


def read_messages(ws: Any, take: Callable[[str | bytes], None]) -> None:
    """Call `take` with each message until the socket closes."""

    def arrived() -> None:
        while ws.input_buffer:
            take(ws.input_buffer.pop(0))

    ws.event.set = arrived
    ws.sock._sock.settimeout(None)
    ws.thread.run()
