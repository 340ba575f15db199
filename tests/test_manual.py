"""The manual's examples run, and its translations keep up with it.

The Python, Jinja and CSS examples run in test_tutorial.py and personas/test_manual_page.py, and the
fragments of cartridges.md in cartridges/test_check.py.
"""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from tablehost.cli import group
from tablehost_gates.command import main as gates

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted(DOCS.glob("*.md"))
GENERATED = {"scoreboard.md"}
MARKDOWN = MarkdownIt().enable("table")


def tokens(page):
    return MARKDOWN.parse(page.read_text("utf-8"))


def examples(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]


def spans(blocks, kind):
    return [span for block in blocks for span in block.children or () if span.type == kind]


def shell(script, **env):
    if not all(map(shutil.which, ["sh", *re.findall(r"\b(?:curl|sha256sum)\b", script)])):
        pytest.skip("a program in the example is not installed")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-ec", script], env={"PATH": path, **env}, capture_output=True, encoding="utf-8", timeout=30
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def command_lines(page):
    """The words of each command, whether it stands in a block or in the running text."""
    lines = [line for block in examples(page, "sh") for line in block.splitlines()]
    lines += [span.content for span in spans(tokens(page), "code_inline")]
    return [
        shlex.split(line, comments=True) for line in lines if re.match(r"(tablehost|make) |gates\b", line)
    ]


def parse(command, words):
    """Reads the words as the command would, without running it or opening its files."""
    while isinstance(command, click.Group) and words:
        name, *words = words
        command = command.get_command(click.Context(command), name)
        assert command, f"no command {name}"
    given, extra, _ = command.make_parser(click.Context(command)).parse_args(list(words))
    assert not extra
    for parameter in command.params:
        value = given.get(parameter.name)
        if isinstance(value, str) and isinstance(parameter.type, click.Choice):
            parameter.type.convert(value, parameter, None)


def test_every_command_line_is_understood(registry):
    programs = {"tablehost": group(registry), "gates": gates}
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    lines = [words for page in [ROOT / "README.md", *PAGES] for words in command_lines(page)]
    assert {words[0] for words in lines} == {*programs, "make"}
    for program, *words in lines:
        if program != "make":
            parse(programs[program], words)
            continue
        assert words[0] in targets
        if words[0] == "run":
            parse(programs["tablehost"], ["serve", *shlex.split("".join(words[1:]).removeprefix("ARGS="))])


@pytest.mark.parametrize("line", ["srve", "serve --wifi", "serve now", "model --lang fr", "docs build --out"])
def test_a_wrong_command_line_is_noticed(registry, line):
    with pytest.raises((AssertionError, click.UsageError)):
        parse(group(registry), line.split())


def test_the_curl_example_speaks_in_a_new_room(server):
    script = examples(DOCS / "api.md", "sh")[0]
    script, replaced = re.subn(r"http://[^/\s]+", server.url, script)
    assert replaced == 1
    answer, end = json.JSONDecoder().raw_decode(output := shell(script))
    assert answer["ok"]
    assert json.loads(output[end:])["stream"][-1]["text"] == "hello"


def test_the_moves_are_accepted_in_order(server):
    ann, bo, *_ = server.party("Ann", "Bo", "Cy", "Di")
    [moves] = examples(DOCS / "api.md", "json")
    for move in moves.splitlines():
        answer = ann.post(move.encode()).json
        assert answer["ok"], (move, answer)
    assert bo.view()["game"]["cartridge"] == "undercover"


def test_the_hash_example_proves_a_deposit(server):
    [ann] = server.party("Ann")
    card = ann.do("arm", kind="deposit")["handle"]
    ann.do("touch", target=card, action="deposit", text="斑马 100%")
    [sealed] = ann.card(card)["entries"]
    ann.do("reveal", target=card)
    [opened] = ann.card(card)["entries"]
    printed = shell(examples(DOCS / "api.md", "sh")[1], SALT=opened["salt"], TEXT=opened["text"])
    assert printed.split()[0] == sealed["hash"] != hashlib.sha256(opened["text"].encode()).hexdigest()


def test_the_first_cartridge_is_checked_and_played_as_written(registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = DOCS / "cartridges.md"
    Path("favourite.yaml").write_text(examples(page, "yaml")[0], "utf-8")
    for line in examples(page, "sh")[0].splitlines():
        result = CliRunner().invoke(group(registry), shlex.split(line)[1:])
        assert result.exit_code == 0, result.output


def test_the_last_action_example_is_checked_and_played(registry, tmp_path):
    [steps] = examples(DOCS / "dry-runs.md", "yaml")
    steps = "- set: {fallen: 'living[:1]'}\n" + steps
    indented = "".join(f"      {line}\n" for line in steps.splitlines())
    game = examples(DOCS / "cartridges.md", "yaml")[0]
    game = game.replace("      - goto:", f"{indented}      - check: endings\n      - goto:")
    (file := tmp_path / "parting.yaml").write_text(game + "facts:\n  fallen: {start: []}\n", "utf-8")
    for words in (["check"], ["dryrun", "--games", "12"]):
        result = CliRunner().invoke(group(registry), [*words, str(file)])
        assert result.exit_code == 0, result.output


def test_the_scenario_example_is_sat(registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [scenario] = examples(DOCS / "exam.md", 'yaml title="tea_break.yaml"')
    Path("tea_break.yaml").write_text(scenario, "utf-8")
    result = CliRunner().invoke(group(registry), ["exam", "--only", "tea_break.yaml", "--runs", "2"])
    assert result.exit_code == 0, result.output


def outline(text):
    """All that a translation has in common with its original."""
    blocks = MARKDOWN.parse(text)
    links = (span.attrs["href"].removeprefix("../") for span in spans(blocks, "link_open"))
    kinds = {"heading_open", "tr_open", "list_item_open", "fence"}
    return {
        "layout": [block.tag for block in blocks if block.type in kinds],
        "examples": [(block.info, block.content) for block in blocks if block.type == "fence"],
        "terms": Counter(span.content for span in spans(blocks, "code_inline")),
        "links": Counter(link.partition("#")[0] for link in links),
        "figures": Counter(re.findall(r"<!--figure (\S+?)-->", text)),
    }


@pytest.mark.parametrize("name", sorted({page.name for page in [*PAGES, *DOCS.glob("zh/*.md")]} - GENERATED))
def test_the_chinese_page_keeps_up(name):
    english, chinese = (outline((folder / name).read_text("utf-8")) for folder in (DOCS, DOCS / "zh"))
    for part in english:
        assert chinese[part] == english[part], f"docs/zh/{name} differs from docs/{name} in its {part}"


@pytest.mark.parametrize(
    "addition",
    [
        "\n## More",
        "| 2 |",
        "\n```sh\nmake\n```",
        "\n`roll`",
        "\n[Go](api.md)",
        "\nIn <!--figure a.b-->1<!--/-->",
    ],
)
def test_an_untranslated_change_is_noticed(addition):
    page = "# Title\n\n| a |\n|---|\n| 1 |\n"
    assert outline(page + addition) != outline(page)
