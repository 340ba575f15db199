"""Which model personas speak through, as the environment gives it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pydantic
from pydantic_core import from_json

from tablehost import Text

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
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)
    """Fields added to every request. Each provider has its own for turning reasoning off."""


class BadSetting(ValueError):
    def __init__(self, en: str, zh: str) -> None:
        super().__init__(en)
        self.cause = Text(en, zh)


def read_settings(environ: Mapping[str, str]) -> Settings | None:
    """None when no model is named. Raises BadSetting for settings that no call could succeed with."""
    model, base_url, api_key = (
        environ.get(name, "").strip() for name in ("TABLEHOST_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY")
    )
    if not model:
        return None
    if not base_url and not api_key:
        # Otherwise someone who meant a local model would send the room's talk to OpenAI.
        raise BadSetting(
            "TABLEHOST_MODEL needs OPENAI_API_KEY for OpenAI, or OPENAI_BASE_URL for any other",
            "使用 OpenAI 须设置 OPENAI_API_KEY，使用其他服务须设置 OPENAI_BASE_URL",
        )
    try:
        pydantic.HttpUrl(base_url or OPENAI)
    except ValueError:
        raise BadSetting(
            "OPENAI_BASE_URL is not an address; it must start with http:// or https://",
            "OPENAI_BASE_URL 不是有效地址，须以 http:// 或 https:// 开头",
        ) from None
    if not (api_key.isascii() and api_key.isprintable()):
        raise BadSetting(
            "OPENAI_API_KEY holds a character that no key has; copy it again",
            "OPENAI_API_KEY 含有密钥中不会出现的字符，请重新复制",
        )
    return Settings(
        model,
        # Providers' examples show the whole address of a call, and people paste that.
        base_url.rstrip("/").removesuffix("/chat/completions") or OPENAI,
        api_key,
        seconds=_whole(environ, "TABLEHOST_MODEL_SECONDS", int(Settings.seconds), MOST_SECONDS),
        fast_model=environ.get("TABLEHOST_FAST_MODEL", "").strip(),
        budget=_whole(environ, "TABLEHOST_MODEL_BUDGET", Settings.budget, MOST_BUDGET),
        extra=_extra(environ.get("TABLEHOST_MODEL_EXTRA", "").strip()),
    )


def _whole(environ: Mapping[str, str], name: str, default: int, most: int) -> int:
    typed = environ.get(name, "").strip() or str(default)
    if re.fullmatch(r"\d{1,12}|\d{1,3}([,_]\d{3}){1,3}", typed):
        number = int(typed.replace(",", ""))
        if 1 <= number <= most:
            return number
    raise BadSetting(f"{name} must be a whole number from 1 to {most:,}", f"{name} 须为 1 到 {most} 的整数")


def _extra(typed: str) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(extra := from_json(typed or "{}", allow_inf_nan=False), dict):
            return extra
    example = '{"reasoning_effort": "none"}'
    raise BadSetting(
        f"TABLEHOST_MODEL_EXTRA must be a JSON object, such as {example}",
        f"TABLEHOST_MODEL_EXTRA 须为 JSON 对象，例如 {example}",
    )
