"""The model client: a prompt and a form go to an OpenAI-compatible endpoint, and the form comes back."""

import json
import time
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeVar

from tablehost import Call, Failure, Usage
from tablehost_personas import causes, reply
from tablehost_personas.settings import Settings

if TYPE_CHECKING:
    from tablehost_personas.completions import Exchange

T = TypeVar("T")

# A call does not say which language its room speaks, and a last word in the other one can sway a reply.
_FORM = "Reply with one JSON object that fits this schema. 只回复一个符合此 schema 的 JSON 对象。\n{schema}"
_AGAIN = "Not usable 无法使用: {cause}\nSend the whole JSON object again. 请重新给出完整的 JSON 对象。"
_LONG_SCHEMA = 400
_LONGEST_CAUSE = 600
# UTF-8 takes about this many bytes a token in Chinese and a few more in English, so estimates err high.
_BYTES_A_TOKEN = 3


class Endpoint:
    """A `Model`. Making one imports the SDK, which takes over a second; it sends nothing."""

    def __init__(self, settings: Settings) -> None:
        from tablehost_personas.completions import Completions

        self._settings = settings
        self.completions = Completions(settings)

    def ask(self, call: Call[T]) -> T:
        """One deadline covers both attempts. The call's functions are run on the asking thread."""
        seconds = max(call.seconds, self._settings.seconds)
        deadline = time.monotonic() + seconds
        messages = messages_of(call)
        for _ in range(2):
            text = self._attempt(call, messages, deadline, seconds)
            try:
                form = reply.whole(text, call.schema)
            except ValueError as error:
                cause = causes.EMPTY if isinstance(error, reply.Empty) else causes.INVALID
                messages = _again(messages, None, error)
                continue
            try:
                return call.read(form)
            except ValueError as error:
                cause = causes.INVALID
                messages = _again(messages, form, error)
        raise Failure(cause)

    def _attempt(self, call: Call[T], messages: list[dict[str, str]], deadline: float, seconds: float) -> str:
        from tablehost_personas.completions import Exchange

        if call.cancelled.is_set():
            raise Failure(causes.CANCELLED)
        model = (call.fast and self._settings.fast_model) or self._settings.model
        tokens = max(call.tokens, self._settings.tokens)
        exchange = Exchange(model, call.stage, call.schema, messages, tokens, seconds)
        began = time.monotonic()
        told: dict[str, Any] = {}
        try:
            with closing(self.completions.stream(exchange, deadline, call.cancelled)) as growing:
                for text in growing:
                    if call.heard and (form := reply.so_far(text)) and form != told:
                        call.heard(told := form)
            return exchange.text
        finally:
            if call.spent:
                call.spent(Usage(1, *_tokens(exchange), time.monotonic() - began))


def messages_of(call: Call[T]) -> list[dict[str, str]]:
    """The schema is in the prompt too, since most endpoints enforce one without showing it to the model.

    A long schema seldom changes, so it goes where a prefix cache keeps it. A short one may list
    this turn's legal answers, so it goes last, where changing it costs no cached history.
    """
    form = _FORM.format(schema=_compact(_bare(call.schema)))
    early, late = (form, "") if len(form) > _LONG_SCHEMA else ("", form)
    prompt = call.prompt
    parts = {"system": (prompt.standing, early), "user": (prompt.history, prompt.present, late)}
    return [{"role": role, "content": "\n\n".join(filter(None, texts))} for role, texts in parts.items()]


def _again(
    messages: list[dict[str, str]], form: dict[str, Any] | None, error: ValueError
) -> list[dict[str, str]]:
    """Only a parsed form is shown back: the raw reply may be empty, endless or reasoning."""
    again = _AGAIN.format(cause=str(error)[:_LONGEST_CAUSE])
    if form is None:
        # Some chat templates refuse two user messages in a row.
        return [*messages[:-1], {"role": "user", "content": f"{messages[-1]['content']}\n\n{again}"}]
    return [*messages, {"role": "assistant", "content": _compact(form)}, {"role": "user", "content": again}]


def _bare(schema: Any) -> Any:
    """Without what the manual already says, or what strict mode makes true of every object."""
    if isinstance(schema, list):
        return [_bare(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        # The keys under these are names, and a knob may well be named `title`.
        key: {name: _bare(item) for name, item in value.items()}
        if key in ("properties", "$defs")
        else _bare(value)
        for key, value in schema.items()
        if key not in ("description", "title", "required", "additionalProperties")
    }


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _tokens(exchange: "Exchange") -> tuple[int, int]:
    """Estimated when the endpoint does not say, as after a cancelled call, so that the budget still binds."""
    if exchange.counted or not exchange.billed:
        return exchange.counted or (0, 0)
    sent = sum(len(message["content"].encode()) for message in exchange.messages)
    received = len(exchange.text.encode(errors="replace")) + exchange.reasoning_bytes
    return -(-sent // _BYTES_A_TOKEN), -(-received // _BYTES_A_TOKEN)
