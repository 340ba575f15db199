"""Which model personas speak through, as the environment gives it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pydantic

OPENAI = "https://api.openai.com/v1"
MOST_SECONDS = 120


@dataclass(frozen=True)
class Settings:
    model: str
    base_url: str = field(default=OPENAI, repr=False)
    api_key: str = field(default="", repr=False)
    seconds: float = 8
    """The deadline for a whole call. It ends before a game that is waiting for the line gives up."""
    tokens: int = 2_048
    """Far more than a line needs, because a model's reasoning counts against it."""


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
    seconds = environ.get("TABLEHOST_MODEL_SECONDS", "").strip() or str(Settings.seconds)
    if not (seconds.isdecimal() and 1 <= int(seconds) <= MOST_SECONDS):
        raise ValueError(f"TABLEHOST_MODEL_SECONDS must be a whole number from 1 to {MOST_SECONDS}")
    return Settings(model, base_url or OPENAI, api_key, int(seconds))
