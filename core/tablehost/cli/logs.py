"""The server's log on standard error: warnings for a person, or every event as a line of JSON."""

import json
import logging
import sys
import threading
from datetime import UTC, datetime

from tablehost.room.cards import log_failure


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return "\n  ".join([super().format(record), *getattr(record, "facts", {}).get("stack", ())])


class _JsonLines(logging.Formatter):
    """A record's `event` and `facts` come from `extra`. An exception is left out: it may quote a secret."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": getattr(record, "event", "other"),
            "message": record.getMessage(),
        }
        return json.dumps(line | getattr(record, "facts", {}), default=str)


def start_log(form: str) -> None:
    import gevent

    handler = logging.StreamHandler()
    handler.setFormatter(_Text("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    # Left alone, these print the exception's message, and gevent adds the request or the arguments.
    gevent.get_hub().print_exception = lambda context, kind, error, traceback: _uncaught(error)
    threading.excepthook = lambda hook: _uncaught(hook.exc_value)
    if form == "json":
        handler.setFormatter(_JsonLines())
        # Ours alone: at this level, libraries tell of each request.
        logging.getLogger("tablehost").setLevel(logging.INFO)
        logging.captureWarnings(True)
        sys.excepthook = lambda kind, error, traceback: _uncaught(error)


def _uncaught(error: BaseException | None) -> None:
    if isinstance(error, Exception):
        log_failure("the server", error)
