"""Which model personas speak through, as the environment gives it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pydantic
from pydantic_core import from_json

from tablehost import Text, Variable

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


MODEL = Variable(
    "TABLEHOST_MODEL",
    Text(
        "The model that personas speak through. Without one, games use stock lines.",
        "角色所用的模型。不设置时，游戏使用固定台词。",
    ),
)
BASE_URL = Variable(
    "OPENAI_BASE_URL",
    Text(
        "Any endpoint that streams OpenAI's chat completions; most end in `/v1`. Unset, it is OpenAI's.",
        "任何支持 OpenAI 流式对话接口的地址，多以 `/v1` 结尾。不设置则使用 OpenAI。",
    ),
)
API_KEY = Variable(
    "OPENAI_API_KEY",
    Text(
        "The endpoint's key. Leave it out for a local one that has none.",
        "接口的密钥。本地接口没有密钥时可不设。",
    ),
)
FAST_MODEL = Variable(
    "TABLEHOST_FAST_MODEL",
    Text(
        "A cheaper model at the same endpoint, which decides who speaks and whether a card is wanted.",
        "同一接口下更便宜的模型，用来判断该谁发言、是否需要卡片。",
    ),
)
BUDGET = Variable(
    "TABLEHOST_MODEL_BUDGET",
    Text("The tokens, in and out, that one room may spend.", "一个房间可用的 token 数，含输入和输出。"),
    str(Settings.budget),
)
SECONDS = Variable(
    "TABLEHOST_MODEL_SECONDS",
    Text(
        "The deadline for a call in seconds, its retry included; {most} at most.",
        "一次调用的时限（秒），含重试，最多 {most}。",
    ).format(most=MOST_SECONDS),
    str(Settings.seconds),
)
EXTRA = Variable(
    "TABLEHOST_MODEL_EXTRA",
    Text(
        "A JSON object of fields that are added to every request.", "一个 JSON 对象，其字段会加到每个请求里。"
    ),
    "{}",
)
LOCALE = Variable(
    "LANG",
    Text(
        "If it begins with `zh`, `tablehost model` reports in Chinese.",
        "以 `zh` 开头时，`tablehost model` 用中文报告。",
    ),
)


def variables() -> list[Variable]:
    return [value for value in globals().values() if isinstance(value, Variable)]


class BadSetting(ValueError):
    def __init__(self, en: str, zh: str) -> None:
        super().__init__(en)
        self.cause = Text(en, zh)


def read_settings(environ: Mapping[str, str]) -> Settings | None:
    """None when no model is named. Raises BadSetting for settings that no call could succeed with."""
    model, base_url, api_key = MODEL.read(environ), BASE_URL.read(environ), API_KEY.read(environ)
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
        seconds=_whole(environ, SECONDS, MOST_SECONDS),
        fast_model=FAST_MODEL.read(environ),
        budget=_whole(environ, BUDGET, MOST_BUDGET),
        extra=_extra(EXTRA.read(environ)),
    )


def _whole(environ: Mapping[str, str], variable: Variable, most: int) -> int:
    name, typed = variable.id, variable.read(environ)
    if re.fullmatch(r"\d{1,12}|\d{1,3}([,_]\d{3}){1,3}", typed):
        number = int(typed.replace(",", ""))
        if 1 <= number <= most:
            return number
    raise BadSetting(f"{name} must be a whole number from 1 to {most:,}", f"{name} 须为 1 到 {most} 的整数")


def _extra(typed: str) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(extra := from_json(typed, allow_inf_nan=False), dict):
            return extra
    example = '{"reasoning_effort": "none"}'
    raise BadSetting(
        f"TABLEHOST_MODEL_EXTRA must be a JSON object, such as {example}",
        f"TABLEHOST_MODEL_EXTRA 须为 JSON 对象，例如 {example}",
    )
