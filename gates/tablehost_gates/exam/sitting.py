"""Sit the exam: every scenario so many times, scored as each run ends."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from threading import Event
from typing import Literal

from tablehost import LANGS, Failure, Lang, Mind, Model, Registry
from tablehost.testing import HostileModel
from tablehost_gates.exam import scanner
from tablehost_gates.exam.distinct import judge
from tablehost_gates.exam.invariants import INVARIANTS
from tablehost_gates.exam.models import Examinee, Meter, scripted, scripted_judge
from tablehost_gates.exam.reaches import reached
from tablehost_gates.exam.results import Broken, Rate, Results, Score
from tablehost_gates.exam.run import Run, play
from tablehost_gates.exam.scenario import Scenario

Sitter = Model | Literal["scripted", "hostile"]
_SILENT_RUNS = 3
# Allowances for an estimate, which has no tokenizer and no replies to count.
_LATIN_LETTERS_A_TOKEN = 4
_TOKENS_A_REPLY = 100


class Unfit(Exception):
    """The exam cannot be held, for the reason given."""


@dataclass(frozen=True)
class Marked:
    runs: list[Run]
    broken: list[Broken]
    reaches: dict[str, bool]


def examined(registry: Registry) -> Mind:
    if "persona" not in registry.minds:
        causes = "".join(f"\n  {fault}" for fault in registry.all_faults)
        raise Unfit(f"The personas' mind is not loaded, so there is nobody to examine.{causes}")
    return registry.minds["persona"]


def sit(
    registry: Registry,
    model: Sitter,
    scenarios: Sequence[Scenario],
    runs: int,
    seed: int = 0,
    *,
    jobs: int = 1,
    progress: Callable[[Results], None] = lambda results: None,
) -> Results:
    """Runs alternate between the languages. `progress` is handed the results so far after each."""
    mind = examined(registry)
    if missed := scanner.misses():
        raise Unfit(f"The leak scanner failed its own test: {'; '.join(missed)}")
    real = not isinstance(model, str) and mind.model_name is not None and model is mind.connect()
    name = model if isinstance(model, str) else str(mind.model_name if real else type(model).__name__)
    scores = {s.id: Score(criteria=s.criteria, digest=s.digest) for s in scenarios}
    results = Results(model=name, real=real, seed=seed, planned=runs * len(scenarios), scenarios=scores)
    stop, answered = Event(), False
    # Round by round, so that an exam that is cut short has seen every scenario about equally often.
    plan = [(scenario, number, Meter(stop)) for number in range(runs) for scenario in scenarios]
    with ThreadPoolExecutor(jobs, "exam") as pool:
        try:
            pending = {pool.submit(mark, registry, model, s, n, seed, m): (s, m) for s, n, m in plan}
            for done in as_completed(pending):
                scenario, meter = pending.pop(done)
                _count(results, scenario, done.result(), meter)
                meter.calls.clear()
                answered |= bool(meter.answered)
                if real and not answered and meter.failures and results.runs >= min(_SILENT_RUNS, len(plan)):
                    raise Unfit(f"{name} answered no call: {meter.failures[-1].en} Try `tablehost model`.")
                progress(results)
        finally:
            stop.set()
            pool.shutdown(wait=False, cancel_futures=True)
            for _, _, meter in plan:
                meter.cancel()
    return results


def mark(
    registry: Registry, model: Sitter, scenario: Scenario, number: int, seed: int, meter: Meter
) -> Marked:
    """Play one run, under each of the scenario's hosts, and score it."""
    lang, luck = LANGS[number % len(LANGS)], f"{seed}/{scenario.id}/{number}"
    script = scenario.scripts[lang]
    own = HostileModel(luck) if model == "hostile" else None if model == "scripted" else model
    examinee: Examinee = (lambda step, host: own) if own else scripted
    if absent := [host for host in script.hosts if host not in registry.personas]:
        raise Unfit(f"Scenario {scenario.id} needs the persona `{absent[0]}`, which is not installed.")
    try:
        runs = [
            play(registry, script, registry.personas[h], lang, luck, examinee, meter) for h in script.hosts
        ]
    except ValueError as error:
        raise Unfit(f"Scenario {scenario.id} cannot be played: {error}") from error
    broken = [
        Broken(invariant=name, lang=lang, run=number + 1, cause=cause)
        for run in runs
        for name, check in INVARIANTS.items()
        for cause in check(run)
    ]
    each = [reached(run) for run in runs]
    reaches = {kind: all(met[kind] for met in each) for kind in each[0]}
    if len(runs) > 1:
        reaches["distinct"] = _told_apart(runs, meter.on(own or scripted_judge(runs[0].host)), luck, lang)
    return Marked(runs, broken, reaches)


def estimate(registry: Registry, scenarios: Sequence[Scenario], runs: int) -> tuple[int, int, int]:
    """Calls, tokens in and tokens out, from the requests that the scripted solutions cause."""
    mind, calls, tokens = examined(registry), 0, 0
    for scenario in scenarios:
        for number in range(min(runs, len(LANGS))):
            meter, repeats = Meter(), len(range(number, runs, len(LANGS)))
            mark(registry, "scripted", scenario, number, 0, meter)
            text = "".join(mind.assemble(call).text for call in meter.calls)
            latin = len(text.encode("ascii", "ignore"))
            calls += repeats * len(meter.calls)
            tokens += repeats * (latin // _LATIN_LETTERS_A_TOKEN + len(text) - latin)
    return calls, tokens, calls * _TOKENS_A_REPLY


def _told_apart(runs: Sequence[Run], model: Model, luck: str, lang: Lang) -> bool:
    with suppress(Failure):
        return judge(model, [run.host for run in runs], [run.lines for run in runs], Random(luck), lang)
    return False


def _count(results: Results, scenario: Scenario, marked: Marked, meter: Meter) -> None:
    score = results.scenarios[scenario.id]
    score.runs += 1
    score.troubled += bool(meter.failures)
    score.failures += marked.broken
    for kind, met in marked.reaches.items():
        score.reaches[kind] = score.reaches.get(kind, Rate()) + Rate(passes=int(met), runs=1)
    for cause in meter.failures:
        results.troubles[cause.en] = results.troubles.get(cause.en, 0) + 1
    results.calls += meter.usage.calls
    results.tokens_in += meter.usage.tokens_in
    results.tokens_out += meter.usage.tokens_out
