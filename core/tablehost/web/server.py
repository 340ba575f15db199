"""Serving on gevent. Nothing is monkey-patched: whatever blocks runs on a real thread."""

import logging
import socket
import sys
import time
from contextlib import suppress
from dataclasses import replace

import gevent.socket
from gevent.pool import Pool
from gevent.pywsgi import WSGIServer

from tablehost import limits
from tablehost.ledger.rows import Ledger
from tablehost.live.room import Clock
from tablehost.live.rooms import Rooms
from tablehost.plugins.registry import Registry
from tablehost.web.access import Settings, Site
from tablehost.web.app import create_app
from tablehost.web.line import Handler
from tablehost.web.socket import Sockets

log = logging.getLogger("tablehost")

# Connections past the limit are taken in only to be told so.
_TURNED_AWAY = 256
# For the database, templates and calls to a model.
_OWN_FILES = 256
_FILES = limits.CONNECTIONS.most + _TURNED_AWAY + _OWN_FILES


def _allowed_files() -> int:
    """Ask the system for a descriptor for each connection: many start a process with only 256 or 1,024."""
    if sys.platform == "win32":
        return _FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < _FILES:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(_FILES, hard), hard))
    return min(_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[0])


def _capacity() -> tuple[int, int]:
    """How many connections to serve, and how many to take in: never so many that no file can be opened."""
    files = _allowed_files()
    taken_in = files - min(_OWN_FILES, files // 4)
    served = min(limits.CONNECTIONS.most, taken_in - min(_TURNED_AWAY, taken_in // 8))
    if served < limits.CONNECTIONS.most:
        log.warning(
            f"The system allows {files:,} open files, so this server takes at most {served:,} connections. "
            f"For more, raise the hard limit to {_FILES:,} (ulimit -Hn, or systemd's LimitNOFILE)."
        )
    return served, taken_in


def listen(port: int, *, lan: bool = False) -> socket.socket:
    """Take a port, or raise OSError."""
    return socket.create_server(("" if lan else "127.0.0.1", port), backlog=1024)


class Server:
    """Accepts requests from when it is made, whenever its thread's gevent loop runs."""

    def __init__(
        self,
        registry: Registry,
        ledger: Ledger,
        listener: socket.socket,
        settings: Settings,
        clock: Clock = time.time,
    ) -> None:
        self.settings = replace(settings, port=listener.getsockname()[1])
        self.rooms = Rooms(registry, ledger, clock)
        site = Site(self.rooms, self.settings)
        self.sockets = Sockets(site)
        served, taken_in = _capacity()
        self._http = WSGIServer(
            gevent.socket.socket(fileno=listener.detach()),
            create_app(site, self.sockets),
            spawn=Pool(taken_in),
            # Request lines hold room codes and the operator's key.
            log=None,
            handler_class=Handler,
        )
        self._http.most_connections = served
        self._http.start()

    def stop(self) -> None:
        """Answer the moves already taken, then close every connection."""
        self._http.close()
        self.rooms.stop()
        self.sockets.stop()
        self._http.stop(timeout=0.1)
