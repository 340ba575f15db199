"""One streamed chat completion, in whichever dialect the endpoint speaks.

Importing the SDK takes over a second, so import this only once a model is needed.
"""

import asyncio
import queue
import threading
import time
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import openai

from tablehost import Failure
from tablehost_personas import causes
from tablehost_personas.settings import Settings

# For an endpoint that ignores the token limit. No tokenizer averages this many characters a token.
_MOST_CHARACTERS_A_TOKEN = 16
# An Event cannot be waited on together with a queue, so cancellation is looked for this often.
_GLANCE = 0.05
_LONGEST_RETRY_AFTER = 5


@dataclass(frozen=True)
class Dialect:
    """Endpoints ignore some fields that they do not know and refuse others, so only a refusal can choose."""

    form: str = "json_schema"
    limit: str = "max_tokens"
    counts: bool = True

    def after(self, refusal: str) -> "Dialect | None":
        """What to try once this has been refused in those words."""
        if self.limit == "max_tokens" and "max_completion_tokens" in refusal:
            return replace(self, limit="max_completion_tokens")
        if self.counts and "stream_options" in refusal:
            return replace(self, counts=False)
        if self.form != "text" and any(w in refusal for w in ("response_format", "schema", "json_object")):
            return replace(self, form="json_object" if self.form == "json_schema" else "text")
        return None


@dataclass
class Exchange:
    """A request, and as much of its reply as has come."""

    model: str
    stage: str
    schema: Mapping[str, Any]
    messages: list[dict[str, str]]
    tokens: int
    seconds: float
    """What the whole call was allowed."""
    text: str = ""
    reasoning_bytes: int = 0
    """Only its size is kept: reasoning holds secrets."""
    counted: tuple[int, int] | None = None
    """Tokens in and out, if the endpoint said."""
    billed: bool = True
    """False when the endpoint was not reached or refused the request."""


class Completions:
    """Any number of threads may use it at once. They share one event loop, and so its open connections."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sdk = openai.AsyncOpenAI(
            base_url=settings.base_url,
            # The SDK refuses to start without a key; a local endpoint ignores it.
            api_key=settings.api_key or "none",
            max_retries=0,
        )
        # The SDK loads this part on first use, which must not hold up the loop.
        self._completions = self._sdk.chat.completions
        self._dialects: dict[str | tuple[str, str], Dialect] = {}
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="model", daemon=True).start()

    def dialect(self, model: str, stage: str) -> Dialect:
        return self._dialects.get((model, stage)) or self._dialects.get(model) or Dialect()

    def offered(self) -> list[str]:
        """The names of the endpoint's models. Raises Failure."""

        async def names() -> list[str]:
            # With no model installed, Ollama's list is null.
            return sorted(str(model.id) for model in (await self._sdk.models.list()).data or ())

        task = asyncio.run_coroutine_threadsafe(names(), self._loop)
        try:
            return task.result(self._settings.seconds)
        except TimeoutError:
            task.cancel()
            raise Failure(causes.LATE.format(seconds=self._settings.seconds)) from None
        except Exception as error:
            raise _failure(error) from None

    def stream(self, exchange: Exchange, deadline: float, cancelled: threading.Event) -> Generator[str]:
        """The reply so far, each time that it grows. Raises Failure. However it ends, it hangs up."""
        growth: queue.SimpleQueue[int | None] = queue.SimpleQueue()
        task = asyncio.run_coroutine_threadsafe(self._receive(exchange, growth.put), self._loop)
        task.add_done_callback(lambda _: growth.put(None))
        try:
            # The SDK's own timeout starts again at each read, so a trickle would outlast it.
            while (left := deadline - time.monotonic()) > 0:
                if cancelled.is_set():
                    raise Failure(causes.CANCELLED)
                try:
                    length = growth.get(timeout=min(left, _GLANCE))
                except queue.Empty:
                    continue
                if length is not None:
                    yield exchange.text[:length]
                elif error := task.exception():
                    raise _failure(error) from None
                else:
                    return
            raise Failure(causes.LATE.format(seconds=exchange.seconds))
        finally:
            task.cancel()

    async def _receive(self, exchange: Exchange, grew: Callable[[int], None]) -> None:
        finish = None
        async with await self._open(exchange) as stream:
            async for chunk in stream:
                if chunk.usage and chunk.usage.prompt_tokens:
                    tokens = (chunk.usage.prompt_tokens, chunk.usage.completion_tokens or 0)
                    exchange.counted = (max(0, int(tokens[0])), max(0, int(tokens[1])))
                for choice in chunk.choices or ():
                    finish = choice.finish_reason or finish
                    delta = choice.delta
                    reasoning = getattr(delta, "reasoning", None) or getattr(delta, "reasoning_content", None)
                    exchange.reasoning_bytes += len(str(reasoning or "").encode())
                    if piece := getattr(delta, "content", None):
                        exchange.text += piece
                        grew(len(exchange.text))
                size = len(exchange.text) + exchange.reasoning_bytes
                if size > exchange.tokens * _MOST_CHARACTERS_A_TOKEN:
                    raise Failure(causes.TOO_LONG)
        # A reply that was cut short may be reasoning whose closing tag never came.
        cut = {None: causes.UNFINISHED, "length": causes.TOO_LONG, "content_filter": causes.FILTERED}
        if finish in cut:
            raise Failure(cut[finish])

    async def _open(self, exchange: Exchange) -> Any:
        dialect = known = self.dialect(exchange.model, exchange.stage)
        scope: str | tuple[str, str] = exchange.model
        waited = redialled = False
        while True:
            try:
                exchange.billed = True
                stream = await self._completions.create(**self._body(exchange, dialect))
            except (openai.APIStatusError, openai.APIConnectionError) as error:
                exchange.billed = False
                # An endpoint may close a connection that we keep open just as we use it again.
                if isinstance(error, openai.APIConnectionError) and not redialled:
                    redialled = True
                    continue
                if isinstance(error, openai.RateLimitError) and not waited:
                    pause = error.response.headers.get("Retry-After", "")
                    if waited := pause.isdecimal() and int(pause) <= _LONGEST_RETRY_AFTER:
                        await asyncio.sleep(int(pause))
                        continue
                if not isinstance(error, openai.BadRequestError | openai.UnprocessableEntityError):
                    raise
                refusal = error.message.lower()
                if not (plainer := dialect.after(refusal)):
                    raise
                dialect = plainer
                # One form that strict mode cannot take is no reason to loosen the others.
                if "invalid schema" in refusal or (exchange.model, exchange.stage) in self._dialects:
                    scope = (exchange.model, exchange.stage)
            else:
                if dialect != known:
                    self._dialects[scope] = dialect
                return stream

    def _body(self, exchange: Exchange, dialect: Dialect) -> dict[str, Any]:
        # No temperature: reasoning models refuse one.
        body: dict[str, Any] = {"model": exchange.model, "messages": exchange.messages, "stream": True}
        body[dialect.limit] = exchange.tokens
        if dialect.counts:
            body["stream_options"] = {"include_usage": True}
        if dialect.form != "text":
            body["response_format"] = {"type": dialect.form}
        if dialect.form == "json_schema":
            form = {"name": exchange.stage, "strict": True, "schema": dict(exchange.schema)}
            body["response_format"]["json_schema"] = form
        return body | {"extra_body": dict(self._settings.extra)}


def _failure(error: BaseException) -> Failure:
    """The SDK does not validate what it is sent, so a malformed reply can raise anything."""
    if isinstance(error, Failure):
        return error
    if isinstance(error, openai.APIStatusError):
        return Failure(causes.refused(error.status_code, error.message.lower()))
    return Failure(causes.UNREACHABLE if isinstance(error, openai.APIConnectionError) else causes.MALFORMED)
