"""`tablehost model`."""

import os
import time
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, Literal
from urllib.parse import urlsplit

import click

from tablehost import LANGS, Call, Failure, Lang, Prompt, Text, Usage
from tablehost_personas import causes
from tablehost_personas.model import Endpoint
from tablehost_personas.settings import LOCALE, BadSetting, Settings, read_settings

Finding = tuple[Literal["ok", "note", "fail"], Text]

_MARKS = {"ok": Text("ok  ", "正常"), "note": Text("note", "注意"), "fail": Text("FAIL", "失败")}
_COLOURS = {"ok": "green", "note": "yellow", "fail": "red"}
_SLOW = 3
_MOST_NAMES = 12
_PROMPT = Prompt("You host a party.", present="In `line`, welcome your guests in one short sentence.")
_SCHEMA = {
    "type": "object",
    "properties": {"line": {"type": "string"}},
    "required": ["line"],
    "additionalProperties": False,
}

_UNSET = Text(
    "No model is set, so games use stock lines. Set TABLEHOST_MODEL to a model's name, and either\n"
    "OPENAI_API_KEY for OpenAI, or OPENAI_BASE_URL for another endpoint (Ollama: http://127.0.0.1:11434/v1).",
    "尚未设置模型，游戏将使用固定台词。请把 TABLEHOST_MODEL 设为模型名称；使用 OpenAI 还须设置\n"
    "OPENAI_API_KEY，使用其他服务须设置 OPENAI_BASE_URL（Ollama：http://127.0.0.1:11434/v1）。",
)
_SET = Text("Settings: {model} at {url}, {key}.", "设置：模型 {model}，地址 {url}，{key}。")
_KEYED = {True: Text("with a key", "已设密钥"), False: Text("without a key", "未设密钥")}
_REACHED = Text("The endpoint answers. Models listed: {count}.", "模型服务有响应，列出了 {count} 个模型。")
_UNLISTED = Text("The endpoint gave no list of models.", "模型服务没有给出模型列表。")
_NEEDS_V1 = Text(
    "The address lacks /v1. Set OPENAI_BASE_URL={url}", "地址缺少 /v1。请设置 OPENAI_BASE_URL={url}"
)
_FAILED = Text("{what}: {cause}.", "{what}：{cause}。")
_UNKNOWN = Text(
    "The endpoint does not list {model}. Set {variable} to one that it offers: {names}",
    "模型服务的列表里没有 {model}。请把 {variable} 设为其中之一：{names}",
)
_NONE_OFFERED = Text(
    "The endpoint has no models. Install one; with Ollama: ollama pull {model}",
    "模型服务上没有任何模型，请先安装；Ollama 可运行：ollama pull {model}",
)
_STRICT = Text("{model} filled in a strict form.", "{model} 按严格格式填写了表单。")
_LOOSE = Text(
    "{model} filled in a form. The endpoint does not enforce schemas, so a wrong reply costs a second call.",
    "{model} 填写了表单。该服务不强制格式，回复有误时会多调用一次。",
)
_RETRIED = Text(
    "Its first reply could not be used. Expect lost turns; a stronger model would lose fewer.",
    "它的第一次回复无法使用，主持时可能漏掉回合；更强的模型会好一些。",
)
_STREAMS = Text("It streams.", "支持流式输出。")
_AT_ONCE = Text(
    "The line came in one piece, so people will not see it being typed. A proxy may be buffering it.",
    "整句话是一次送达的，大家看不到逐字输出；可能是代理做了缓冲。",
)
_TIMED = Text(
    "First word after {first:.1f} s, whole reply after {whole:.1f} s; {tokens} tokens.",
    "{first:.1f} 秒后出现第一个字，{whole:.1f} 秒后回复完毕；共 {tokens} 个 token。",
)
_TOO_SLOW = Text(
    "That is slow for a party. Run this again, in case the model was loading. If it stays slow, turn its\n"
    "reasoning off with TABLEHOST_MODEL_EXTRA, or use a smaller model.",
    "这对聚会来说偏慢。模型可能正在加载，请再试一次；如果仍然很慢，请用 TABLEHOST_MODEL_EXTRA\n"
    "关闭思考模式，或换用更小的模型。",
)
_READY = Text(
    "Ready. Run `tablehost serve` with the same settings. Each room may spend {budget:,} tokens.",
    "一切就绪。请用同样的设置运行 `tablehost serve`。每个房间最多可用 {budget} 个 token。",
)


@click.command("model")
@click.option(
    "--lang",
    type=click.Choice(LANGS),
    default=lambda: "zh" if LOCALE.read(os.environ).startswith("zh") else "en",
    help="The language of the report.  [default: from LANG]",
)
def command(lang: Lang) -> None:
    """Test the connection to the model, and say what is wrong.

    It reads the same environment as `tablehost serve`, and makes one short call to each model.
    """
    failed = False
    for verdict, text in _findings():
        mark = click.style(_MARKS[verdict][lang], fg=_COLOURS[verdict])
        said = text[lang].replace("\n", "\n      ")
        click.echo(f"{mark}  {said}")
        failed |= verdict == "fail"
    if failed:
        raise SystemExit(1)


def _findings() -> Iterator[Finding]:
    try:
        settings = read_settings(os.environ)
    except BadSetting as error:
        yield "fail", error.cause
        return
    if settings is None:
        yield "fail", _UNSET
        return
    url = _shown(settings.base_url)
    yield "ok", _SET.format(model=settings.model, url=url, key=_KEYED[bool(settings.api_key)])

    endpoint = Endpoint(settings)
    offered = None
    try:
        offered = endpoint.completions.offered()
        yield "ok", _REACHED.format(count=len(offered))
    except Failure as failure:
        if failure.cause == causes.UNREACHABLE:
            yield "fail", _FAILED.format(what=url, cause=failure.cause)
            return
        # Some endpoints have no list, and some keys may not read it. Only a call can settle it.
        yield "note", _UNLISTED

    models = {"TABLEHOST_MODEL": settings.model, "TABLEHOST_FAST_MODEL": settings.fast_model}
    for variable, model in models.items():
        try:
            if model:
                yield from _call(endpoint, model, fast=model != settings.model)
        except Failure as failure:
            yield "fail", _FAILED.format(what=model, cause=failure.cause)
            if fix := _fix(settings, variable, model, offered):
                yield "fail", fix
            return
    yield "ok", _READY.format(budget=settings.budget)


def _call(endpoint: Endpoint, model: str, *, fast: bool) -> Iterator[Finding]:
    began = time.monotonic()
    words: list[float] = []
    attempts: list[Usage] = []

    def heard(form: dict[str, Any]) -> None:
        if form.get("line"):
            words.append(time.monotonic() - began)

    endpoint.ask(Call("probe", _PROMPT, _SCHEMA, _line, fast, heard, attempts.append))
    whole = time.monotonic() - began
    strict = endpoint.completions.dialect(model, "probe").form == "json_schema"
    yield "ok", (_STRICT if strict else _LOOSE).format(model=model)
    if len(attempts) > 1:
        yield "note", _RETRIED
    yield ("ok", _STREAMS) if len(words) > 1 else ("note", _AT_ONCE)
    first = min(words, default=whole)
    tokens = sum(usage.tokens_in + usage.tokens_out for usage in attempts)
    yield "ok", _TIMED.format(first=first, whole=whole, tokens=tokens)
    if first > _SLOW:
        yield "note", _TOO_SLOW


def _line(form: dict[str, Any]) -> None:
    if not form["line"].strip():
        raise ValueError("`line` is empty")


def _fix(settings: Settings, variable: str, model: str, offered: list[str] | None) -> Text | None:
    """Looked for only after a failure, since llama.cpp answers to any name and DeepSeek without /v1."""
    if not settings.base_url.endswith("/v1"):
        longer = replace(settings, base_url=f"{settings.base_url}/v1")
        if not offered and _lists_models(longer):
            return _NEEDS_V1.format(url=_shown(longer.base_url))
    # Ollama lists `name:latest` and answers to `name`.
    if offered is None or model in offered or f"{model}:latest" in offered:
        return None
    if not offered:
        return _NONE_OFFERED.format(model=model)
    nearest = get_close_matches(model, offered, _MOST_NAMES, cutoff=0)
    names = ", ".join(filter(str.isprintable, nearest)) + (", …" if len(offered) > _MOST_NAMES else "")
    return _UNKNOWN.format(model=model, variable=variable, names=names)


def _lists_models(settings: Settings) -> bool:
    try:
        Endpoint(settings).completions.offered()
    except Failure:
        return False
    return True


def _shown(url: str) -> str:
    """Without a password or a query, either of which may be a key."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
