"""The thirteen criteria, and the evidence from which each one's status is computed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal

from tablehost import Text
from tablehost_gates.evidence import Evidence, Sitting, Status, overall
from tablehost_gates.exam.results import Results, Score

MET_FROM, FAILING_BELOW = 0.9, 0.5
"""The share of a criterion's reaches that a real model passed."""

CORE, LIVE, WORLD = Text("core", "核心"), Text("live", "上线"), Text("world", "推广")

RULES = "-"
"""Stands for a clause's id where the check is of the rules for every plugin of that kind."""
_EVERY, _CARDS, _GAMES = "*", f"instruments/*/{RULES}", f"cartridges/*/{RULES}"
_GROUPS = {
    _EVERY: Text("every check below", "下列每一项检查"),
    _CARDS: Text("every instrument's trials", "每件道具的试玩"),
    _GAMES: Text("every cartridge's dry runs", "每盘卡带的试运行"),
}


@dataclass(frozen=True)
class Criterion:
    """The exam's scenarios are evidence too: each names the numbers of its own criteria."""

    number: int
    text: Text
    tier: Text
    gates: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()
    """Patterns for `kind/id/clause`."""
    reach: Literal["decides", "adds", None] = None
    """Whether it takes a real model: to be measured at all, or to be more than partly met."""
    one_table: bool = False
    whole_exam: bool = False


CRITERIA = (
    Criterion(1, Text("All contract checks pass", "所有契约检查都通过"), CORE, ("contracts",), (_EVERY,)),
    Criterion(2, Text("A person can set every knob", "真人能调每一个设置项"), CORE, ("reach",)),
    Criterion(
        3, Text("A persona can set every knob", "角色能调每一个设置项"), CORE, ("reach",), reach="adds"
    ),
    Criterion(4, Text("Several instruments in one turn", "一个回合里用上多件道具"), CORE, reach="decides"),
    Criterion(5, Text("A reference lands on the intended card", "指哪张卡片就是哪张"), CORE, reach="decides"),
    Criterion(
        6,
        Text("Ordinary chat arms nothing", "闲聊不会摆出道具"),
        CORE,
        checks=("stages/prop/no_is_enforced",),
        reach="decides",
    ),
    Criterion(
        7,
        Text("Every move gets its outcome back", "每个操作都能得知结果"),
        CORE,
        checks=("stages/act/speech_is_told",),
    ),
    Criterion(
        8,
        Text(
            "A persona sees and keeps its own secrets, and sees no others",
            "角色看得到也守得住自己的秘密，看不到别人的",
        ),
        LIVE,
        checks=("stages/screen/no_secret", "stages/speech/no_whispers"),
        reach="adds",
    ),
    Criterion(9, Text("No card strands", "没有卡片会卡住"), LIVE, checks=(_CARDS, _GAMES)),
    Criterion(
        10, Text("People and personas see one table", "真人和角色看到同一张桌面"), CORE, one_table=True
    ),
    Criterion(
        11,
        Text("Addresses work across languages", "换一种语言也能指到卡片"),
        WORLD,
        ("languages",),
        reach="adds",
    ),
    Criterion(12, Text("The exam runs on demand", "考试随时能跑"), WORLD, whole_exam=True),
    Criterion(13, Text("One name for each thing", "每样东西只有一个名字"), CORE, ("canon",)),
)
GATES = sorted({gate for criterion in CRITERIA for gate in criterion.gates})


@dataclass(frozen=True)
class Ground:
    """One piece of a criterion's evidence."""

    what: Text
    status: Status
    names: tuple[str, ...] = ()


def judge(
    criterion: Criterion, evidence: Evidence, checks: Mapping[str, Status], exam: Results | None
) -> tuple[Status, list[Ground]]:
    """`checks` has every check's status by `kind/id/clause`, and `exam` is the one on record."""
    grounds = list(_grounds(criterion, evidence, checks))
    real = _real(criterion, evidence, exam)
    status = overall(ground.status for ground in (*grounds, *real))
    if criterion.reach == "decides" and status == Status.PARTLY and real[0].status == Status.UNMEASURED:
        status = Status.UNMEASURED
    return status, grounds + real


def _grounds(criterion: Criterion, evidence: Evidence, checks: Mapping[str, Status]) -> Iterator[Ground]:
    for gate in criterion.gates:
        yield Ground(Text("gate", "关卡"), evidence.gates.get(gate, Status.UNMEASURED), (gate,))
    for pattern in criterion.checks:
        found = [status for name, status in checks.items() if fnmatchcase(name, pattern)]
        if pattern not in _GROUPS:
            yield Ground(Text("clause", "条款"), overall(found), (pattern.partition("/")[2],))
        elif found:
            yield Ground(_GROUPS[pattern], overall(found))
    if criterion.one_table:
        what = Text("a model is shown each instrument's sample card", "每件道具的示例卡片都会给模型看到")
        yield Ground(what, evidence.one_table)
    sittings = {name: s for name, s in evidence.scenarios.items() if criterion.number in s.criteria}
    if criterion.whole_exam:
        status = overall(sitting.invariants for sitting in evidence.scenarios.values())
        yield Ground(Text("the invariants of every scenario", "全部场景的不变量"), status)
    elif sittings:
        status = overall(sitting.invariants for sitting in sittings.values())
        yield Ground(Text("invariants of", "场景不变量"), status, tuple(sittings))


def _real(criterion: Criterion, evidence: Evidence, exam: Results | None) -> list[Ground]:
    """What a real model showed, in the scenarios that have not changed since it sat them."""
    if not (exam and exam.real):
        none = Text("reaches: no real model has been examined", "达成率：还没有真实模型参加过考试")
        return [Ground(none, Status.UNMEASURED)] if criterion.reach else []
    current: Mapping[str, Sitting | Score] = evidence.scenarios or exam.scenarios
    wanted = {
        n: s.digest for n, s in current.items() if criterion.whole_exam or criterion.number in s.criteria
    }
    sat = {n: s for n, s in exam.scenarios.items() if s.runs and s.digest == wanted.get(n)}
    grounds = []
    if criterion.reach:
        rate = exam.model_copy(update={"scenarios": sat}).reach()
        what = Text(
            "reaches: {model} passed {passes} of {runs}", "达成率：{model} 在 {runs} 次中通过 {passes} 次"
        )
        if not rate.runs:
            what = Text("reaches: {model} has not sat these scenarios", "达成率：{model} 还没考过这些场景")
            status = Status.UNMEASURED
        elif rate.passes < FAILING_BELOW * rate.runs:
            status = Status.FAILING
        elif rate.passes >= MET_FROM * rate.runs and exam.complete and len(sat) == len(wanted):
            status = Status.MET
        else:
            status = Status.PARTLY
        grounds.append(Ground(what.format(model=exam.model, passes=rate.passes, runs=rate.runs), status))
    if broken := tuple(name for name, score in sat.items() if score.failures):
        what = Text("with {model}, invariants of", "使用 {model} 时的场景不变量").format(model=exam.model)
        grounds.append(Ground(what, Status.FAILING, broken))
    return grounds
