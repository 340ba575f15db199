"""Why a call failed, in our own words: a provider's message can quote the key or the prompt."""

from tablehost import Text

CANCELLED = Text("the call was no longer needed", "这次调用已不再需要")
LATE = Text(
    "no whole reply within {seconds:g} s; use a faster model, or raise TABLEHOST_MODEL_SECONDS",
    "{seconds:g} 秒内没有收到完整回复；请换用更快的模型，或调高 TABLEHOST_MODEL_SECONDS",
)
UNREACHABLE = Text(
    "the connection failed; check OPENAI_BASE_URL, and that the endpoint is running",
    "连接失败；请检查 OPENAI_BASE_URL，并确认模型服务正在运行",
)
UNFINISHED = Text(
    "the endpoint sent no whole reply; check that OPENAI_BASE_URL ends in /v1",
    "模型服务没有给出完整回复；请检查 OPENAI_BASE_URL 是否以 /v1 结尾",
)
MALFORMED = Text(
    "the endpoint sent an error or something that is not a chat completion; see its log",
    "模型服务返回了错误或无法识别的内容；请查看它的日志",
)
TOO_LONG = Text(
    "the reply ran past the token limit; turn the model's reasoning off, or use another model",
    "回复超出了 token 上限；请关闭模型的思考模式，或换一个模型",
)
FILTERED = Text("the provider's content filter stopped the reply", "回复被服务商的内容过滤拦下了")
EMPTY = Text(
    "the reply was empty or all reasoning, twice; turn the model's reasoning off, or use another model",
    "连续两次回复为空或只有思考过程；请关闭模型的思考模式，或换一个模型",
)
INVALID = Text(
    "the model twice gave a reply that could not be used; if it keeps doing so, use a stronger model",
    "模型连续两次给出无法使用的回复；如果经常这样，请换用更强的模型",
)
_CONTEXT = Text(
    "the prompt is longer than the model's context; give it 32,768 tokens or more",
    "提示词超出了模型的上下文长度；请将其设为至少 32768 个 token",
)
_ADVICE = {
    400: Text(
        "check TABLEHOST_MODEL, or run `tablehost model`", "请检查 TABLEHOST_MODEL，或运行 `tablehost model`"
    ),
    401: Text("check OPENAI_API_KEY", "请检查 OPENAI_API_KEY"),
    402: Text("the account is out of credit", "账户余额不足"),
    403: Text("check that OPENAI_API_KEY may use this model", "请确认 OPENAI_API_KEY 有权使用这个模型"),
    404: Text(
        "check TABLEHOST_MODEL, and that OPENAI_BASE_URL ends in /v1",
        "请检查 TABLEHOST_MODEL，以及 OPENAI_BASE_URL 是否以 /v1 结尾",
    ),
    429: Text("the account is over its rate limit or out of credit", "账户请求过于频繁或余额不足"),
}
_OTHERWISE = Text("see the provider's own log or status page", "请查看服务商的日志或状态页")


def refused(status: int, message: str = "") -> Text:
    too_long = status == 400 and any(f"context {word}" in message for word in ("length", "size", "window"))
    advice = _CONTEXT if too_long else _ADVICE.get(status, _OTHERWISE)
    answered = Text("the endpoint answered {status}; {advice}", "模型服务返回 {status}；{advice}")
    return answered.format(status=status, advice=advice)
