"""The tutorial in docs/make-a-game.md, followed as written."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from tablehost.cli import group
from tablehost_cartridges.vetting import vet

PAGE = (
    (Path(__file__).parents[2] / "docs" / "make-a-game.md").read_text("utf-8").partition("## The studio")[0]
)


def test_each_step_gives_a_game_and_each_mistake_is_caught(registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keys = {}
    for language, block in re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL):
        if language == "yaml":
            keys |= {part.partition(":")[0]: part for part in re.findall(r"(?m)^\w.*\n(?: .*\n)*", block)}
            Path("herd.yaml").write_text(game := "".join(keys.values()), "utf-8")
            assert vet(game, registry, games=8).faults == []
            continue
        for line in block.splitlines():
            result = CliRunner().invoke(group(registry), shlex.split(line)[1:])
            assert result.exit_code == 0, result.output
    assert "40 of 40 games ended" in result.output

    for right, wrong, cause in (
        ("deposit:", "deposti:", "did you mean `deposit`"),
        ("{topic}", "{drawn}", "the secret `drawn`"),
        ("without(shown.authors, one)", "shown.authors", "mutual"),
    ):
        assert cause in str(vet(game.replace(right, wrong), registry).faults)
