"""Which model personas speak through, as the environment gives it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import pydantic

OPENAI = "https://api.openai.com/v1"
MOST_SECONDS = 600
MOST_BUDGET = 1_000_000_000


@dataclass(frozen=True)
class Settings:
    model: str
    base_url: str = field(default=OPENAI, repr=False)
    api_key: str = field(default="", repr=False)
    seconds: float = 30
    """The deadline for a call, its retry included. Several arms are some 500 tokens, at 25 a second."""
    tokens: int = 4_096
    """Far more than a form needs, because a model's reasoning counts against it."""
    fast_model: str = ""
    """For cheap questions, at the same endpoint. Without one, `model` answers those too."""
    budget: int = 2_000_000
    """The tokens, in and out, that one room may spend."""


def read_settings(environ: Mapping[str, str]) -> Settings | None:
    """None when no model is named. Raises ValueError for settings that no call could succeed with."""
    model, base_url, api_key = (
        environ.get(name, "").strip() for name in ("TABLEHOST_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY")
    )
    if not model:
        return None
    if not base_url and not api_key:
        # Otherwise someone who meant a local model would send the room's talk to OpenAI.
        raise ValueError("TABLEHOST_MODEL needs OPENAI_API_KEY for OpenAI, or OPENAI_BASE_URL for any other")
    try:
        pydantic.HttpUrl(base_url or OPENAI)
    except ValueError:
        raise ValueError(
            "OPENAI_BASE_URL is not an address; it must start with http:// or https://"
        ) from None
    if not (api_key.isascii() and api_key.isprintable()):
        raise ValueError("OPENAI_API_KEY holds a character that no key has; copy it again")
    return Settings(
        model,
        base_url or OPENAI,
        api_key,
        seconds=_whole(environ, "TABLEHOST_MODEL_SECONDS", int(Settings.seconds), MOST_SECONDS),
        fast_model=environ.get("TABLEHOST_FAST_MODEL", "").strip(),
        budget=_whole(environ, "TABLEHOST_MODEL_BUDGET", Settings.budget, MOST_BUDGET),
    )


def _whole(environ: Mapping[str, str], name: str, default: int, most: int) -> int:
    typed = environ.get(name, "").strip() or str(default)
    if re.fullmatch(r"\d{1,12}|\d{1,3}([,_]\d{3}){1,3}", typed):
        number = int(typed.replace(",", ""))
        if 1 <= number <= most:
            return number
    raise ValueError(f"{name} must be a whole number from 1 to {most:,}")
