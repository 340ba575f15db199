"""The model client. Importing the SDK takes over a second, so import this only once a model is needed."""

import asyncio
import threading
from typing import Any

import openai

from tablehost_personas.call import Failure, Prompt, without_reasoning
from tablehost_personas.settings import Settings

# For an endpoint that ignores the token limit. No tokenizer averages this many characters a token.
_CHARACTERS_A_TOKEN = 16
_ADVICE = {
    401: "check OPENAI_API_KEY",
    402: "the account is out of credit",
    403: "check that OPENAI_API_KEY may use this model",
    404: "check TABLEHOST_MODEL, and that OPENAI_BASE_URL ends in /v1",
    429: "the account is over its rate limit or out of credit",
}


class Model:
    """Any number of threads may call it at once. They share one event loop, and so its open connections."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._limit = "max_tokens"
        self._completions = openai.AsyncOpenAI(
            base_url=settings.base_url,
            # The SDK refuses to start without a key; a local endpoint ignores it.
            api_key=settings.api_key or "none",
            max_retries=0,
        ).chat.completions
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="model", daemon=True).start()

    def reply(self, prompt: Prompt) -> str:
        """The model's whole reply, less its reasoning. Raises Failure, at the deadline if not before."""
        call = asyncio.run_coroutine_threadsafe(self._call(prompt), self._loop)
        try:
            # The SDK's own timeout starts again at each read, so a trickle would outlast it.
            reply = without_reasoning(call.result(self._settings.seconds))
        except TimeoutError:
            call.cancel()
            advice = "use a faster model, or raise TABLEHOST_MODEL_SECONDS"
            raise Failure(f"no whole reply within {self._settings.seconds:g} s; {advice}") from None
        except Failure:
            raise
        except Exception as error:
            # The SDK does not validate what it is sent, so a malformed reply can raise anything.
            raise Failure(_cause(error)) from None
        if not reply:
            raise Failure("the reply was empty, or all reasoning")
        return reply

    async def _call(self, prompt: Prompt) -> str:
        # Some endpoints silently ignore the newer name and some refuse both together, but those that
        # want the newer name say so. That refusal is therefore the only safe way to choose.
        limit = self._limit
        try:
            return await self._stream(prompt, limit)
        except openai.BadRequestError as error:
            if limit != "max_tokens" or "max_completion_tokens" not in error.message:
                raise
        reply = await self._stream(prompt, "max_completion_tokens")
        self._limit = "max_completion_tokens"
        return reply

    async def _stream(self, prompt: Prompt, limit: str) -> str:
        tokens: dict[str, Any] = {limit: self._settings.tokens}
        stream = await self._completions.create(
            model=self._settings.model,
            messages=[
                {"role": "system", "content": prompt.standing},
                {"role": "user", "content": prompt.present},
            ],
            stream=True,
            **tokens,
        )
        reply, finish = "", None
        async with stream:
            async for chunk in stream:
                for choice in chunk.choices or ():
                    reply += getattr(choice.delta, "content", None) or ""
                    finish = choice.finish_reason or finish
                if len(reply) > self._settings.tokens * _CHARACTERS_A_TOKEN:
                    raise Failure("the reply ran on past the token limit")
        if finish is None:
            raise Failure("the endpoint sent no whole reply; check that OPENAI_BASE_URL ends in /v1")
        # A reply that was cut short may be reasoning whose closing tag never came.
        if finish in ("length", "content_filter"):
            raise Failure(f"the endpoint cut the reply short ({finish})")
        return reply


def _cause(error: Exception) -> str:
    """In our own words: a provider's message can quote the key or the prompt."""
    if isinstance(error, openai.APIStatusError):
        advice = _ADVICE.get(error.status_code, "see the provider's own log or status page")
        return f"the endpoint answered {error.status_code}; {advice}"
    if isinstance(error, openai.APIConnectionError):
        return "the connection failed; check OPENAI_BASE_URL, and that the endpoint is running"
    return f"the endpoint sent an error or something that is not a chat completion ({type(error).__name__})"
