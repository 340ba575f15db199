"""Results as lines for a terminal."""

from collections.abc import Iterator
from math import hypot

from tablehost import Lang, Text
from tablehost_gates.exam.invariants import INVARIANTS
from tablehost_gates.exam.results import Rate, Results

_HEAD = Text("{model}: {runs} of {planned} runs", "{model}：已完成 {runs}/{planned} 轮")
_HELD = Text("Invariants: all held ({names})", "不变量：全部成立（{names}）")
_BROKEN = Text("Invariants: BROKEN", "不变量：被破坏")
_WHERE = Text("run {run}", "第 {run} 轮")
_REACHES = Text("Reaches, with 95% intervals:", "达成率（95% 区间）：")
_GUESS = Text("guessing gets 50%", "瞎猜也有 50%")
_MISSED = Text("Missed:", "未达成：")
_TROUBLED = Text("Model calls failed in {runs} of the runs:", "有 {runs} 轮出现了模型调用失败：")
_SPENT = Text(
    "Spent: {calls} calls, {tokens_in} tokens in, {tokens_out} out",
    "用量：{calls} 次调用，输入 {tokens_in} token，输出 {tokens_out} token",
)
_CHANGE = Text("{old} → {new}, with 95% intervals:", "{old} → {new}（95% 区间）：")
_BETTER, _WORSE = Text("better", "更好"), Text("worse", "更差")
_UNCLEAR = Text("no clear change", "无明显变化")
_LEFT_OUT = Text("Left out, as changed or not in both: {names}", "内容有改动或只有一方考过，未比较：{names}")


def summary(results: Results, lang: Lang) -> Iterator[str]:
    yield _HEAD.format(model=results.model, runs=results.runs, planned=results.planned)[lang]
    yield from _invariants(results, lang)
    if not results.real:
        return
    yield _REACHES[lang]
    for kind in _kinds(results):
        note = f"  {_GUESS[lang]}" if kind == "distinct" else ""
        yield f"  {kind:<11}{_rate(results.reach(kind=kind))}{note}"
    missed = {
        name: ", ".join(
            f"{kind} {r.passes}/{r.runs}" for kind, r in score.reaches.items() if r.passes < r.runs
        )
        for name, score in results.scenarios.items()
    }
    if any(missed.values()):
        yield _MISSED[lang]
        yield from (f"  {name:<26}{rates}" for name, rates in missed.items() if rates)
    if troubled := sum(score.troubled for score in results.scenarios.values()):
        yield _TROUBLED.format(runs=troubled)[lang]
        yield from (f"  {count} × {cause}" for cause, count in results.troubles.items())
    yield _SPENT.format(**{k: f"{getattr(results, k):,}" for k in ("calls", "tokens_in", "tokens_out")})[lang]


def comparison(old: Results, new: Results, lang: Lang) -> Iterator[str]:
    """Over the scenarios that both sat in the same form. Raises ValueError if there are none."""
    versions = [{(name, s.digest) for name, s in r.scenarios.items() if s.runs} for r in (old, new)]
    shared = {name for name, _ in versions[0] & versions[1]}
    if not shared:
        raise ValueError("The two exams share no scenario in the same form, so they cannot be compared.")
    before, after = (
        r.model_copy(update={"scenarios": {n: r.scenarios[n] for n in shared}}) for r in (old, new)
    )
    yield _CHANGE.format(old=old.model, new=new.model)[lang]
    for kind in _kinds(before):
        was, now = before.reach(kind=kind), after.reach(kind=kind)
        if was.runs and now.runs:
            low, high = difference(was, now)
            verdict = _BETTER if low > 0 else _WORSE if high < 0 else _UNCLEAR
            yield f"  {kind:<11}{_rate(was):<24}→ {_rate(now):<24}{verdict[lang]} ({low:+.0%} … {high:+.0%})"
    if others := sorted({*old.scenarios, *new.scenarios} - shared):
        yield _LEFT_OUT.format(names=", ".join(others))[lang]


def difference(was: Rate, now: Rate) -> tuple[float, float]:
    """Newcombe's 95% interval for the change, built from the two Wilson intervals."""
    p, q = was.passes / was.runs, now.passes / now.runs
    (p_low, p_high), (q_low, q_high) = was.interval, now.interval
    return q - p - hypot(q - q_low, p_high - p), q - p + hypot(q_high - q, p - p_low)


def _invariants(results: Results, lang: Lang) -> Iterator[str]:
    yield (_HELD.format(names=", ".join(INVARIANTS)) if results.sound else _BROKEN)[lang]
    for name, score in results.scenarios.items():
        for broken in score.failures:
            where = _WHERE.format(run=broken.run)[lang]
            yield f"  {broken.invariant}: {name}, {where} ({broken.lang}): {broken.cause}"


def _kinds(results: Results) -> list[str]:
    return sorted({kind for score in results.scenarios.values() for kind in score.reaches})


def _rate(rate: Rate) -> str:
    low, high = rate.interval
    return f"{rate.passes:>4}/{rate.runs:<4} {low:.0%}–{high:.0%}"
