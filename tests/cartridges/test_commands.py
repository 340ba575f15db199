import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablehost import load_registry

REGISTRY = load_registry()
SOURCE = REGISTRY.cartridges["undercover"].source


def run(command, *args):
    return CliRunner().invoke(REGISTRY.commands[command], [*map(str, args)], obj=REGISTRY)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "game.yaml").write_bytes(text.encode())
        return path

    return save


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("minutes: 15", "minuts: 15", "did you mean `minutes`"),
        ("new_round: true", "new_rund: true", "did you mean `new_round`"),
        ("- check: endings", "- chek: endings", "did you mean `check`"),
        ("visibility: own", "visibilty: own", "did you mean `visibility`"),
        ("goto: result", "goto: reslt", "did you mean `result`"),
        ("eliminate: ballot.top", "eliminate: ballot.tops", "did you mean `top`"),
        ("by: living", "by: livin", "did you mean `living`"),
        ("by: living", "by: living.pop()", "cannot"),
        (
            "their_side: shown_side",
            "their_side: side[ballot.top]",
            "secret `side` is handed to a public moment",
        ),
        ("opener: shuffled(players)[0]", "opener: words[0]", "use `disclose`"),
        ("abstain: true, seconds: 90", "abstain: true", "no deadline"),
        ("minutes: 15", "id: again", "given twice"),
    ],
)
def test_check_gives_file_line_and_cause(saved, old, new, cause):
    path = saved(SOURCE.replace(old, new, 1))
    line = SOURCE[: SOURCE.index(old)].count("\n") + 1
    result = run("check", path)
    assert result.exit_code == 1
    assert any(f.startswith(f"{path}:{line}: ") and cause in f for f in result.output.splitlines())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (re.sub(r"\b(check: endings|end: \w+)", "goto: describe", SOURCE), "no way from `deal` to an ending"),
        (SOURCE.replace("- moment: recap", "- goto: result"), "no step leads to the phase `vote`"),
        (SOURCE.replace("Point at nobody.", 'Say "off we go then".'), "example speech"),
        ("a: " + "[" * 5000, "nested"),
        ("a: &a [*a]", "nested"),
        (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(25)),
            "aliases",
        ),
        ("#" * 200_000, "at most"),
        ("", "a mapping"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_check_refuses_a_cartridge_that_cannot_work(saved, text, cause):
    result = run("check", saved(text))
    assert result.exit_code == 1
    assert cause in result.output


def test_a_file_saved_on_windows_reads_the_same(saved):
    cartridge = REGISTRY.read_cartridge(saved("\ufeff" + SOURCE.replace("\n", "\r\n")))
    assert cartridge.source == SOURCE


def test_the_dry_run_ends_every_game_and_reaches_every_ending():
    result = run("dryrun", "undercover", "--games", 84, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ended"], report["violations"]) == (0, 84, [])
    assert list(report["players"]) == list("3456789")
    assert all(report["endings"].values())
    assert {"leaver", "silence", "restart"} <= report["mishaps"].keys()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (">= 8 else 1", ">= 7 else 1", "clause `spies`"),
        ("if: count(living) <= 2", "if: count(living) <= 3", "clause `fair_verdict`"),
        ("{who: living, options: living", "{who: players, options: living", "clause `out_stay_out`"),
        ("- moment: opening", "- {repeat: 80000, do: [{set: {ballots: 0}}]}", "ran away"),
        ("- moment: opening", "- {repeat: 99, do: [{set: {tied: '[tied, tied]'}}]}", "too "),
    ],
)
def test_the_dry_run_fails_a_cartridge_that_breaks_its_word(saved, old, new, cause):
    result = run("dryrun", saved(SOURCE.replace(old, new, 1)), "--games", 6, "--players", 7)
    assert result.exit_code == 1
    assert cause in result.output


def test_a_night_game_with_private_cards_and_loops_needs_no_python():
    result = run("dryrun", Path(__file__).with_name("night.yaml"), "--games", 24, "--json")
    assert result.exit_code == 0, result.output
    assert all(json.loads(result.stdout)["endings"].values())


def test_the_manuals_example_plays(saved):
    manual = (Path(__file__).parents[2] / "docs/cartridges.md").read_text(encoding="utf-8")
    result = run("dryrun", saved(manual.split("```yaml")[1].split("```")[0]), "--games", 12)
    assert result.exit_code == 0, result.output


def test_a_player_who_is_out_acts_only_in_a_step_marked_as_a_last_action(saved):
    source = Path(__file__).with_name("night.yaml").read_text(encoding="utf-8")
    result = run("dryrun", saved(source.replace(", last_action: true", "")), "--games", 16)
    assert result.exit_code == 1
    assert "`out_stay_out`" in result.output


def test_an_ending_that_no_game_reached_is_named(saved):
    source = SOURCE.replace(
        "\nendings:\n", "\nendings:\n  crowd: {if: count(living) > 9, verdict: Crowded.}\n"
    )
    assert "never reached: crowd" in run("dryrun", saved(source), "--games", 2).output


def test_a_playthrough_marks_what_is_private_and_a_seat_sees_only_its_own():
    whole = run("dryrun", "undercover", "--show", "--players", 5).output
    own = run("dryrun", "undercover", "--show", "--players", 5, "--seat", 2).output
    assert set(re.findall(r"\[only (\w+)\] +hand", whole)) == {"Ann", "Ben", "Cleo", "Dev", "Eve"}
    assert set(re.findall(r"\[only (\w+)\]", own)) == {"Ben"}
    assert own.split("winners: ")[-1] == whole.split("winners: ")[-1]


def test_a_game_that_failed_can_be_read(saved):
    path = saved(SOURCE.replace(">= 8 else 1", ">= 7 else 1", 1))
    assert "Add --game 5 " in run("dryrun", path, "--games", 5).output
    assert run("dryrun", path, "--game", 4).exit_code == 0
    assert "clause `spies`" in run("dryrun", path, "--game", 5).output


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--dial", "tie_rul=revote"], "did you mean `tie_rule`"),
        (["--dial", "tie_rule=coin"], "not one of the values"),
        (["--seat", 5], "has 4 players"),
        (["--show", "--json"], "no --json"),
    ],
)
def test_a_playthrough_refuses_what_it_cannot_show(options, cause):
    result = run("dryrun", "undercover", *options)
    assert result.exit_code == 2
    assert cause in result.output


def test_a_cartridge_without_a_flow_has_nothing_to_run():
    name = next(name for name, cartridge in REGISTRY.cartridges.items() if not cartridge.book.flow)
    result = run("dryrun", name)
    assert (result.exit_code, result.output.count("\n")) == (0, 1)
    assert "no flow" in result.output


def test_dry_runs_take_every_way_through_a_ruling():
    report = json.loads(run("dryrun", "trivia", "--games", 10, "--players", 3, "--json").stdout)
    assert {"ruled", "overruled", "passed on: skip", "passed on: time"} <= report["moments"].keys()
