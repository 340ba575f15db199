"""Checks, dry runs and drafts of cartridges that people bring, kept away from the rooms' thread."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import gevent
from gevent.threadpool import ThreadPool

from tablehost import limits
from tablehost.live import worker
from tablehost.live.pace import Pace
from tablehost.live.worker import Review, Tell
from tablehost.plugins.director import BrokenCartridge
from tablehost.plugins.registry import Registry
from tablehost.refusal import Refusal
from tablehost.room.brought import unplayable
from tablehost.text import Lang, Text

_BUSY = Refusal("too_fast", Text("The studio is busy. Try again in a moment.", "工坊正忙，请稍后再试。"))
_CRASHED = Text(
    "The studio failed on this cartridge. Tell whoever runs this server.",
    "工坊处理这个卡带时出错了，请告知服务器的管理者。",
)
_KEPT_DRAFTS = 64


class _Lane:
    """One worker process, started when first wanted, and the queue for it."""

    def __init__(self, seconds: limits.Limit) -> None:
        self._seconds = seconds
        self._thread = ThreadPool(1)
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self.waiting = 0

    def run(self, job: Callable[..., Any], *arguments: object, tell: Tell = lambda _: None) -> Any:
        if self.waiting >= limits.STUDIO_QUEUE.most:
            raise limits.STUDIO_QUEUE.refusal("too_fast")
        self.waiting += 1
        try:
            kind, value = self._thread.apply(self._exchange, (job, arguments, tell))
        finally:
            self.waiting -= 1
        if kind == "failed":
            raise Refusal("not_finished", value)
        return value

    def interrupt(self) -> None:
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        self._stopped = True
        self.interrupt()
        self._thread.apply(self._discard)
        self._thread.kill()

    def _exchange(self, job: object, arguments: object, tell: Tell) -> tuple[str, Any]:
        if self._stopped:
            return "failed", _BUSY.message
        if self._process is None or self._process.poll() is not None:
            self._discard()
            # -P keeps the working directory off the path, and its own session keeps Ctrl-C from it.
            command = [sys.executable, "-P", "-c", f"from {worker.__name__} import serve; serve()"]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        process, late = self._process, threading.Event()
        assert process.stdin
        assert process.stdout

        def overrun() -> None:
            late.set()
            process.kill()

        timer = threading.Timer(self._seconds.most, overrun)
        timer.start()
        try:
            process.stdin.write(pickle.dumps((job, arguments)))
            process.stdin.flush()
            while True:
                kind, value = pickle.load(process.stdout)
                if kind != "progress":
                    return kind, value
                tell(value)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._discard()
            return "failed", self._seconds.refusal().message if late.is_set() else _CRASHED
        finally:
            timer.cancel()

    def _discard(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


@dataclass
class Drafting:
    progress: list[Text] = field(default_factory=list)
    source: str | None = None
    problem: Text | None = None

    @property
    def over(self) -> bool:
        return self.source is not None or self.problem is not None


class Workshop:
    """Each method makes only its own request wait."""

    def __init__(self, registry: Registry, clock: Callable[[], float]) -> None:
        self._registry = registry
        self._paces = {
            limit: Pace(limit.most / seconds, limit.most, clock)
            for limit, seconds in ((limits.CHECKS, 60), (limits.DRY_RUNS, 60), (limits.DRAFTINGS, 3600))
        }
        # Apart, so that errors as one author types never wait for another's dry run or draft.
        self._checks = _Lane(limits.CHECK_SECONDS)
        self._runs = _Lane(limits.DRY_RUN_SECONDS)
        self._drafts = _Lane(limits.DRAFT_SECONDS)
        self._reading = ThreadPool(1)
        self.drafts: dict[str, Drafting] = {}
        """Each owner's latest."""
        self.dry_run = lru_cache(32)(self._dry_run)

    @property
    def model_name(self) -> str | None:
        return next(filter(None, (mind.model_name for mind in self._registry.minds.values())), None)

    def pace(self, limit: limits.Limit, address: str) -> None:
        if not self._paces[limit].take(address):
            raise limit.refusal("too_fast")

    def check(self, source: str) -> Review:
        review: Review = self._checks.run(worker.check, source)
        return review

    def _dry_run(self, source: str, lang: Lang) -> Review:
        review: Review = self._runs.run(worker.dry_run, source, lang)
        return review

    def admit(self, source: str, lang: Lang) -> None:
        """Refuse a cartridge that fails its check or its dry run, and have any other ready to load."""
        review = self.dry_run(source, lang)
        if not review.passed:
            raise unplayable(review.run.violations[0] if review.run else review.faults[0])
        self.read(source)

    def read(self, source: str) -> None:
        """Have the registry remember it, so that the rooms' thread does not stop to parse it."""

        def attempt() -> None:
            with suppress(BrokenCartridge, Refusal):
                self._registry.read_source(source)

        self._reading.apply(attempt)

    def may_draft(self) -> None:
        if not all(drafting.over for drafting in self.drafts.values()) or self._drafts.waiting:
            message = Text(
                "The server is writing another draft. Try again when it is done.",
                "服务器正在起草另一个卡带，请等它完成后再试。",
            )
            raise Refusal("too_fast", message)

    def begin_draft(self, owner: str, rulebook: str) -> None:
        self.drafts = dict(list(self.drafts.items())[-_KEPT_DRAFTS:])
        drafting = self.drafts[owner] = Drafting()

        def write() -> None:
            try:
                drafting.source = self._drafts.run(worker.draft, rulebook, tell=drafting.progress.append)
            except Refusal as refusal:
                drafting.problem = refusal.message

        gevent.spawn(write)

    def drop_draft(self, owner: str) -> None:
        if (drafting := self.drafts.pop(owner, None)) and not drafting.over:
            self._drafts.interrupt()

    def stop(self) -> None:
        for lane in (self._checks, self._runs, self._drafts):
            lane.stop()
        self._reading.kill()
