"""The speech stage: a persona's line for a moment."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType

from tablehost import Clause, LineView, Persona, Request, Stage, Text, View
from tablehost_personas.call import Failure, Prompt, without_reasoning
from tablehost_personas.prompt import echoes, prompt_for

MOST_CHARACTERS = 700


@dataclass(frozen=True)
class Voicing:
    """One moment's account, and the evidence that the contract is checked against."""

    view: View
    moment: Request
    prompt: Prompt
    line: str = ""
    failure: str = ""


def voice(persona: Persona, view: View, moment: Request, ask: Callable[[Prompt], str]) -> Voicing:
    prompt = prompt_for(persona, view, moment)
    try:
        line = ask(prompt)
        # Cutting it short could lose the verdict, whereas a stock line states every fact.
        if len(line) > MOST_CHARACTERS:
            raise Failure(f"the line was over {MOST_CHARACTERS} characters")
        if echoes(line, prompt, _directive(view, moment)):
            raise Failure("the reply repeated its prompt")
    except Failure as failure:
        return Voicing(view, moment, prompt, failure=str(failure))
    return Voicing(view, moment, prompt, line)


def _directive(view: View, moment: Request) -> str:
    return moment.directive[view.lang] if moment.directive else ""


def _withholds(kept_out: Callable[[LineView], bool]) -> Callable[[Voicing], bool]:
    def check(voicing: Voicing) -> bool:
        view, sent = voicing.view, voicing.prompt.standing + voicing.prompt.present
        return not any(line.text[view.lang] in sent for line in view.stream if line.text and kept_out(line))

    return check


class Speech(Stage):
    id = "speech"
    name = Text("Speech", "台词")
    summary = Text(
        "Puts a moment's facts into the persona's own words, with one model call.",
        "调用一次模型，让角色用自己的话说出此刻的事实。",
    )
    stages = MappingProxyType({"asking": ("spoken", "skipped"), "spoken": (), "skipped": ()})
    contract = (
        Clause(
            "line_or_skip",
            Text(
                "A moment is either spoken or skipped with a cause.",
                "每次轮到主持人，要么发言，要么注明原因后跳过。",
            ),
            lambda voicing: bool(voicing.line) != bool(voicing.failure),
        ),
        Clause(
            "no_whispers",
            Text("No private line is sent to the model.", "私密消息不会发给模型。"),
            _withholds(lambda line: line.audience is not None),
        ),
        Clause(
            "no_stock",
            Text("No stock line is sent to the model.", "备用台词不会发给模型。"),
            _withholds(lambda line: line.kind == "stock"),
        ),
        Clause(
            "no_reasoning",
            Text("A model's reasoning is never spoken.", "模型的思考过程不会被说出来。"),
            lambda voicing: without_reasoning(voicing.line) == voicing.line,
        ),
        Clause(
            "no_echo",
            Text("A reply that repeats its prompt is never spoken.", "复述提示词的回复不会被说出来。"),
            lambda v: not (v.line and echoes(v.line, v.prompt, _directive(v.view, v.moment))),
        ),
        Clause(
            "bounded",
            Text("A line is at most {most} characters.", "一句台词最多 {most} 字。").format(
                most=MOST_CHARACTERS
            ),
            lambda voicing: len(voicing.line) <= MOST_CHARACTERS,
        ),
    )
