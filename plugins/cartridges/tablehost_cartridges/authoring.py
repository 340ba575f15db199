"""What the device does for the studio."""

from collections.abc import Callable

from tablehost import DryRun, Failure, Lang, Registry, Text
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.compiling import compile_rulebook, model_of
from tablehost_cartridges.dry_run import show
from tablehost_cartridges.playthrough import passages
from tablehost_cartridges.state import LOBBY
from tablehost_cartridges.vetting import vet

_MOST_LINES = 1_500
_CHANGED = Text("The model left your rules here: {change}", "模型在这里改动了你的规则：{change}")
_STOPPED = Text("No further draft came: {cause}", "没有得到下一稿：{cause}")


def tried(cartridge: FlowCartridge, registry: Registry, lang: Lang) -> DryRun:
    verdict = vet(cartridge.source, registry)
    faults = [str(fault) for fault in verdict.faults]
    if (report := verdict.report) is None:
        return DryRun(violations=faults)
    if report.violations:
        # In that game's own language: choosing one would change its chances, and so the game.
        lines, _ = show(registry, cartridge, report.seed, number=report.violations[0].game)
    else:
        lines, _ = show(registry, cartridge, report.seed, lang=lang)
    told = passages(cartridge.phase_names[LOBBY][lang], lines[:_MOST_LINES])
    return DryRun(report.games, dict(report.endings), faults, told)


def drafted(rulebook: str, registry: Registry, progress: Callable[[Text], None]) -> str:
    if (model := model_of(registry)) is None:
        raise Failure(Text("No model is connected to this server.", "这台服务器没有连接模型。"))
    draft = compile_rulebook(rulebook, registry, model, progress)
    if draft.failure and not draft.source:
        raise Failure(draft.failure)
    if draft.failure:
        progress(_STOPPED.format(cause=draft.failure))
    for change in draft.changes:
        progress(_CHANGED.format(change=change))
    return draft.source
