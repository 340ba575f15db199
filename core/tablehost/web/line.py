"""A WebSocket's bytes. This is the one file that relies on how simple-websocket and pywsgi work inside."""

import logging
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import gevent
from gevent.pywsgi import WSGIHandler
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import OPEN, SERVER, Protocol

from tablehost import limits
from tablehost.live import meters

log = logging.getLogger("tablehost")

CROWDED = "tablehost.crowded"
"""In the environ of a request whose connection came when the server was full: the most that it serves."""

_HTTP_PATIENCE_SECONDS = 60
_GOODBYE_SECONDS = 2
_HEAD_BUFFER = 1024
_READ_BYTES = 4096
_PING = b"\x89\x00"
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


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
        self._hung_up = False
        # A message somewhat over the limit is read and refused by name; one far over it closes the socket.
        self._protocol = Protocol(SERVER, max_size=8 * limits.FRAME.most)
        # At any level of logging, what people send stays out of the log.
        self._protocol.debug = False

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

    def read(self, take: Callable[[str | bytes], None]) -> None:
        """Call `take` with each message until either side closes."""
        self._sock.settimeout(None)
        protocol, message, text = self._protocol, bytearray(), False
        while protocol.state is OPEN and (data := self._receive()):
            protocol.receive_data(data)
            self._send_control_frames()
            for frame in cast("list[Frame]", protocol.events_received()):
                if frame.opcode not in _DATA or self._hung_up:
                    continue
                if frame.opcode is not Opcode.CONT:
                    text = frame.opcode is Opcode.TEXT
                message += frame.data
                if frame.fin:
                    try:
                        whole = message.decode() if text else bytes(message)
                    except UnicodeDecodeError:
                        self.hang_up(CloseCode.INVALID_DATA)
                        return
                    message.clear()
                    take(whole)

    def _close(self, code: int) -> None:
        self._hung_up = True
        if self._protocol.state is OPEN:
            self._protocol.send_close(code)
            self._send_control_frames()

    def hang_up(self, code: int) -> None:
        self._close(code)
        gevent.spawn(self._finish)

    def end(self) -> None:
        """Nothing more will be read."""
        self._close(CloseCode.NORMAL_CLOSURE)
        # The parser is in a cycle, and would keep half a frame until the collector came.
        self._protocol.receive_eof()
        self._finish()

    def _finish(self) -> None:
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

    def _receive(self) -> bytes:
        try:
            # Waiting first saves a read that finds nothing, and lets the others in between a flood's reads.
            self._sock._wait(self._sock._read_event)
            data: bytes = self._sock.recv(_READ_BYTES)
        except OSError:
            return b""
        return data

    def _send_control_frames(self) -> None:
        for data in self._protocol.data_to_send():
            self.sendall(data)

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
            self.line.end()
        else:
            super().process_result()


class _NoThread:
    """In place of the thread that simple-websocket would read on."""

    name = ""

    def __init__(self, target: Callable[[], None]) -> None:
        pass

    def start(self) -> None:
        pass


OPTIONS = {"thread_class": _NoThread}


def line_of(ws: Any) -> Line:
    """Take over once simple-websocket has shaken hands: websockets parses a frame in a third of the time."""
    ws.connected, ws.ws, ws.event = False, None, None
    line: Line = ws.sock
    return line
