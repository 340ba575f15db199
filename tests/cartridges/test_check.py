from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.cartridges import FIRST_STEP, REGISTRY, faults, read, written

MOMENTS = """\
moments:
  line: {kind: voice, directive: Say who leads., facts: {leader: shown}, stock: Hello.}
  aside: {kind: voice, directive: Tell them., facts: {roles: hidden}, stock: "{hidden}", to: "living[0]"}
  judge:
    kind: ruling
    directive: Judge it.
    key: {answer: hidden}
    choices: {right: Right, wrong: Wrong}
    default: wrong
    stock: It is judged.
  ask:
    kind: compose
    directive: Set a question.
    public: {text: {label: Question}}
    secret: {answer: {label: Answer}}
"""
ASK = "{moment: ask, as: q}"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("tel: Hello", "unknown step `tel`; did you mean `tell`?"),
        ("{tell: Hello, too: living}", "did you mean `to`?"),
        ("spinner: {option: living}", "did you mean `options`?"),
        ("roll: {who: living}", "no deadline"),
        ("roll: {dice: d1x}", "`dice`"),
        ("{board: {text: Hello}, to: living}", "for the whole room"),
        ("tell: '{rankd(score)}'", "did you mean `ranked`?"),
        ("tell: '{scores}'", "unknown fact `scores`; did you mean `score`?"),
        ("set: {lives: 3}", "unknown fact `lives`"),
        ("moment: lien", "did you mean `line`?"),
        ("{wait: spoken, by: living}", "no deadline"),
        ("set: {shown: [red, living]}", "put quotes around the whole list"),
        ("deposit: {anon: true, reveal: each_own, seconds: 5}", "shows that it is yours"),
        ("wait: time", "no deadline"),
        ("deposit: {who: living}", "no deadline"),
        ("{wait: time, seconds: 5, first: true}", "only `wait: spoken`"),
        ("{moment: line, as: said}", "gives no result"),
        ("{moment: judge, as: ruling, if: ruling.choise}", "did you mean `choice`?"),
    ],
)
def test_a_faulty_step_is_named_by_file_line_and_cause(tmp_path, step, cause):
    (path := tmp_path / "game.yaml").write_text(written("tell: Hello", step, rest=MOMENTS), encoding="utf-8")
    result = CliRunner().invoke(REGISTRY.commands["check"], [str(path)], obj=REGISTRY)
    assert result.exit_code == 1
    assert any(f.startswith(f"{path}:{FIRST_STEP + 1}: ") and cause in f for f in result.output.splitlines())


@pytest.mark.parametrize(
    ("source", "at", "cause"),
    [
        (written(rest="  lost: {name: Lost, steps: [end: done]}"), "lost:", "no step leads to the phase"),
        (
            written("{if: shown, goto: trap}", rest="  trap: {name: Trap, steps: [goto: trap]}"),
            "trap: {name",
            "no way from `trap` to an ending",
        ),
        (written().replace("    name: Play", "\tname: Play"), "name: Play", "not tabs"),
        (written().replace("id: trial", "id:\xa0trial"), "name: Trial", "no-break"),
        (written("end: done", "tell: Late"), "tell: Late", "never reached"),
        (
            written("moment: line", rest=MOMENTS.replace("leader: shown", "leader: hidden")),
            "leader: hidden",
            "the secret `hidden` is handed to a public moment",
        ),
        (
            written("moment: judge", rest=MOMENTS.replace("It is judged.", "It was {hidden}.")),
            "It was",
            "the secret `hidden` is handed to a public moment",
        ),
        (
            written(rest=MOMENTS.replace("Say who leads.", "Say “and off we go”.")),
            "and off",
            "example speech",
        ),
        (written(rest=MOMENTS.replace("Judge it.", "作出裁定，比如答对了。")), "比如", "example speech"),
        (
            written(rest=MOMENTS).replace("verdict: Done.", "verdict: Done., moment: judge"),
            "Done.",
            "must be a voice",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_shape_is_named_at_its_line(source, at, cause):
    line = source[: source.index(at)].count("\n") + 1
    [fault] = faults(source)
    assert fault.startswith(f"trial.yaml:{line}: ")
    assert cause in fault


@pytest.mark.parametrize(
    "steps",
    [
        ["spinner: {options: hidden}"],
        ["spinner: {options: hidden, visibility: blind}"],
        ["deposit: {options: hidden, seconds: 5}"],
        ["deal: {deck: hidden, visibility: open}"],
        ["deal: {deck: hidden, show_deck: true}"],
        ["deal: {deck: hidden, visibility: shown}"],
        ["{roll: {visibility: own}, as: die}", "tell: '{die.highest}'"],
        ["{roll: {visibility: shown}, as: die}", "tell: '{die.highest}'"],
        ["{pad: {text: Mine}, as: page}", "{reveal: page, as: seen}", "tell: '{seen.text}'"],
        ["eliminate: having(living, role=red)"],
        ["{wait: time, seconds: count(hidden)}"],
        ["{if: hidden, tell: Hello}"],
        ["{if: hidden, do: [set: {shown: 1}]}"],
        ["{if: hidden, goto: play}"],
        ["{if: hidden, moment: line}"],
        ["{if: hidden, wait: time, seconds: 5}"],
        ["branch: [{if: hidden, set: {hidden: 1}}, tell: Hello]"],
        ["{for_each: p, in: 'having(living, role=red)', do: [roll: {}]}"],
        ["{for_each: p, in: living, until: hidden, do: [tell: Hello]}"],
        ["{repeat: count(hidden), do: [tell: Hello]}"],
        [ASK, "tell: '{q.answer}'"],
        [ASK, "tell: '{q}'"],
        ["moment: ask", "tell: '{ask.answer}'"],
        [ASK, "tell: \"{q['answer']}\""],
    ],
    ids=lambda steps: steps[-1],
)
def test_a_secret_cannot_reach_the_room(steps):
    [fault] = faults(written(*steps, rest=MOMENTS))
    assert fault.startswith(f"trial.yaml:{FIRST_STEP + len(steps) - 1}: ")
    assert "the secret `" in fault


@pytest.mark.parametrize(
    "steps",
    [
        ["deal: {deck: hidden}"],
        ["deposit: {text: '{hidden}'}"],
        ["pad: {text: '{hidden}'}"],
        ["{spinner: {options: hidden}, to: 'living[0]'}"],
        ["{roll: {}, as: die}", "tell: '{die.highest}'"],
        ["{roll: {visibility: blind}, as: die}", "{reveal: die, as: seen}", "tell: '{seen.highest}'"],
        ["{if: hidden, do: [{tell: Hello, to: living}, set: {hidden: 1}, moment: aside]}"],
        ["{if: hidden, disclose: {shown: 1}}", "{if: shown, tell: Hello}"],
        ["{if: hidden, end: done}"],
        ["branch: [{if: shown, tell: Hello}, {if: hidden, set: {hidden: 1}}]"],
        ["{moment: judge, as: ruling}", "{if: ruling.choice == right, tell: '{ruling.by}'}"],
        [ASK, "tell: '{q.text} {q.by}'", "{reveal: q, as: seen}", "tell: '{seen.answer}'"],
    ],
    ids=lambda steps: steps[0],
)
def test_a_secret_may_go_where_it_is_declared_to(steps):
    assert faults(written(*steps, rest=MOMENTS)) == []


@pytest.mark.parametrize("style", [">-", ""])
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_folded_chinese_has_no_spaces_between_its_lines(style, saved):
    chinese = "\n    ".join([style, "第一句。", "甲 乙两队", "各出", "3 人。"])
    rules = f"rules:\n  en: {style}\n    One.\n    Two.\n  zh: {chinese}"
    cartridge = read(saved(written().replace("rules: None to speak of.", rules)))
    assert (cartridge.rules.en, cartridge.rules.zh) == ("One. Two.", "第一句。甲 乙两队各出 3 人。")


def test_the_manuals_fragments_pass():
    manual = (Path(__file__).parents[2] / "docs/cartridges.md").read_text(encoding="utf-8")
    riddle, disclosure = (block.split("```")[0] for block in manual.split("```yaml\n")[2:])
    moments, steps = riddle.split("steps:\n")
    rows = [row.strip().removeprefix("- ") for row in (steps + disclosure).splitlines()]
    assert faults(written(*rows, rest=moments).replace("  shown: {}", "  found: {}")) == []


def test_a_clause_is_named_for_what_it_checks():
    source = written().replace("terms:", "  few: {text: Few win., at_end: count(winners) < 2}\nterms:")
    names = [clause.check.__name__ for clause in read(source).contract]
    assert names == ["law: one_ending", "at_end: count(winners) < 2"]
