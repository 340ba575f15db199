"""`tablehost exam`."""

import logging
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from tablehost import LANGS, Lang, Model, Registry, Text
from tablehost_gates.exam.report import comparison, summary
from tablehost_gates.exam.results import RECORD, Results
from tablehost_gates.exam.scenario import Scenario, read_scenarios
from tablehost_gates.exam.sitting import Unfit, estimate, examined, sit
from tablehost_gates.scoreboard import publish

RUNS = 8
_INTERRUPTED = 130
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_UNMEASURED = Text(
    "Reaches: not measured. Set TABLEHOST_MODEL to examine a model.",
    "达成率：未测量。设置 TABLEHOST_MODEL 后即可考核模型。",
)
_ESTIMATE = Text(
    "{model} will sit {scenarios} scenarios × {runs}: about {calls} calls, {tokens_in} tokens in and "
    "{tokens_out} out. Retries and reasoning come on top.",
    "{model} 将参加 {scenarios} 个场景 × {runs} 轮：约 {calls} 次调用，输入 {tokens_in} token，"
    "输出 {tokens_out} token。重试和推理另计。",
)
_COST = Text("At your prices that costs about {cost}.", "按所给单价，费用约为 {cost}。")
_NO_PRICES = Text("For the cost, give --prices IN OUT.", "加上 --prices IN OUT 可估算费用。")
_GO_ON = Text("Go on?", "继续吗？")
_SAVED = Text("Results: {path}", "结果：{path}")
_STOPPED = Text("Stopped early. The finished runs are kept.", "已提前中止，已完成的轮次均已保存。")
_RECORDED = Text(
    "Recorded in {path}, and on the scoreboard.",
    "已记入 {path}，记分牌也已更新。",
)


@dataclass(frozen=True)
class _Options:
    quick: bool
    full: bool
    only: Sequence[str]
    runs: int | None
    seed: int
    jobs: int
    prices: tuple[float, float] | None
    yes: bool
    out: Path | None
    record: bool
    compare: tuple[Path, Path] | None
    listing: bool
    lang: Lang


@click.command("exam")
@click.option("--quick", is_flag=True, help="Five short scenarios. This is the default.")
@click.option("--full", is_flag=True, help="Every scenario.")
@click.option(
    "--only", multiple=True, metavar="NAME|FILE", help="One scenario, or your own file. Repeatable."
)
@click.option("--list", "listing", is_flag=True, help="List the scenarios.")
@click.option("--runs", type=click.IntRange(1, 1000), help=f"Of each scenario: {RUNS}, or 2 without a model.")
@click.option("--seed", default=0, show_default=True, help="For the rooms' chance.")
@click.option("--jobs", type=click.IntRange(1, 64), default=4, show_default=True, help="Runs at once.")
@click.option("--prices", type=click.FloatRange(0), nargs=2, metavar="IN OUT", help="For a million tokens.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before calling the model.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="The results file to write.")
@click.option("--record", is_flag=True, help=f"Also write {RECORD.as_posix()}, for the scoreboard.")
@click.option("--compare", type=_FILE, nargs=2, metavar="OLD NEW", help="Compare two results files.")
@click.option("--lang", type=click.Choice(LANGS), default="en", help="Of the report. Runs use both.")
@click.pass_obj
def command(registry: Registry, /, **given: Any) -> None:
    """Examine the configured model as a host. Without one, check the invariants alone.

    The exit status is 1 if an invariant breaks.
    """
    options = _Options(**given)
    # Personas log each lost turn. Here those are counted instead, and a hostile model loses them on purpose.
    logging.disable(logging.WARNING)
    click.get_current_context().call_on_close(lambda: logging.disable(logging.NOTSET))
    try:
        if options.compare:
            old, new = map(Results.read, options.compare)
            _show(comparison(old, new, options.lang))
            sound = new.sound
        elif options.listing:
            _show(f"{s.id:<26}{s.scripts[options.lang].title}" for s in read_scenarios())
            return
        elif model := examined(registry).connect():
            sound = _with_model(registry, model, _chosen(options), options)
        else:
            sound = _without_model(registry, _chosen(options), options)
    except (Unfit, ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    if not sound:
        raise SystemExit(1)


def _chosen(options: _Options) -> list[Scenario]:
    if options.quick + options.full + bool(options.only) > 1:
        raise click.UsageError("Choose one of --quick, --full and --only.")
    bundled = {scenario.id: scenario for scenario in read_scenarios()}
    if not options.only:
        return [scenario for scenario in bundled.values() if options.full or scenario.quick]
    chosen: dict[str, Scenario] = {}
    for name in dict.fromkeys(options.only):
        if name not in bundled and not Path(name).is_file():
            raise click.UsageError(f"“{name}” is neither a file nor a scenario. --list shows the scenarios.")
        scenario = bundled.get(name) or read_scenarios([Path(name)])[0]
        if chosen.setdefault(scenario.id, scenario) is not scenario:
            raise click.UsageError(f"Two scenarios are called “{scenario.id}”. Rename one file.")
    return list(chosen.values())


def _without_model(registry: Registry, scenarios: list[Scenario], options: _Options) -> bool:
    if options.record or options.out:
        raise click.UsageError(
            "Only a real model's results are kept: a scripted or hostile one is no evidence for a reach. "
            "Set TABLEHOST_MODEL."
        )
    sound = True
    for model in ("scripted", "hostile"):
        results = sit(registry, model, scenarios, options.runs or len(LANGS), options.seed)
        _show(summary(results, options.lang))
        sound &= results.sound
    click.echo(_UNMEASURED[options.lang])
    return sound


def _with_model(registry: Registry, model: Model, scenarios: list[Scenario], options: _Options) -> bool:
    runs, lang = options.runs or RUNS, options.lang
    if options.record and not (options.full and runs >= RUNS):
        raise click.UsageError(f"The scoreboard takes only a whole exam: --full, with at least {RUNS} runs.")
    if options.record and not RECORD.parent.is_dir():
        raise click.UsageError(
            f"There is no {RECORD.parent.as_posix()}/ here. Record from the project's folder."
        )
    path = options.out or Path(f"exam-{datetime.now():%Y%m%d-%H%M%S}.json")
    if path.exists():
        raise click.UsageError(f"{path} exists. Give --out another name, so that it is not lost.")
    _quote(registry, scenarios, runs, options)
    if not options.yes:
        click.confirm(_GO_ON[lang], abort=True)
    # Before any call, so that a path that cannot be written costs nothing.
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    path.unlink()
    bar = click.progressbar(length=runs * len(scenarios), show_pos=True, file=sys.stderr)

    def progress(so_far: Results) -> None:
        so_far.save(path)
        bar.update(1)
        if not sys.stderr.isatty():
            click.echo(f"{so_far.runs}/{so_far.planned}", err=True)

    with suppress(KeyboardInterrupt), bar:
        sit(registry, model, scenarios, runs, options.seed, jobs=options.jobs, progress=progress)
    if not path.exists():
        raise SystemExit(_INTERRUPTED)
    results = Results.read(path)
    _show([*summary(results, lang), _SAVED.format(path=str(path))[lang]])
    if not results.complete:
        click.echo(_STOPPED[lang])
        raise SystemExit(_INTERRUPTED if results.sound else 1)
    if options.record:
        results.save(RECORD)
        publish(registry, Path())
        click.echo(_RECORDED.format(path=RECORD.as_posix())[lang])
    return results.sound


def _quote(registry: Registry, scenarios: list[Scenario], runs: int, options: _Options) -> None:
    calls, tokens_in, tokens_out = estimate(registry, scenarios, runs)
    counts = {"calls": f"{calls:,}", "tokens_in": f"{tokens_in:,}", "tokens_out": f"{tokens_out:,}"}
    name = str(examined(registry).model_name)
    click.echo(_ESTIMATE.format(model=name, scenarios=len(scenarios), runs=runs, **counts)[options.lang])
    if options.prices:
        cost = (tokens_in * options.prices[0] + tokens_out * options.prices[1]) / 1e6
        click.echo(_COST.format(cost=f"{max(cost, 0.01) if cost else 0:,.2f}")[options.lang])
    else:
        click.echo(_NO_PRICES[options.lang])


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)
