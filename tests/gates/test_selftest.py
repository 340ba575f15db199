"""The self-test passes sound gates, and cannot be passed by accident."""

import pytest
from click.testing import CliRunner

from tablehost import Case, Finding, Gate, Text, load_registry
from tablehost_gates.command import main
from tablehost_gates.selftest import selftest
from tests.site.quiz import Buzzer, alone

OWN = ["canon", "contracts", "reach", "languages", "no-example-speech", "shelf", "templates", "figures"]
TODO = Case("a note to self", "a.md: it says TODO", {"a.md": "TODO"})
CASES = [TODO, Case("another", "b.md", {"b.md": "TODO"}), Case("done", None, {"a.md": "Done"})]


def todos(registry, project):
    return [Finding(f.name, "it says TODO", "Do it.") for f in project.glob("*") if "TODO" in f.read_text()]


def crashes(registry, project):
    for _ in todos(registry, project):
        raise ValueError("a.md: it says TODO, b.md")
    return []


def run(gate, cases):
    registry = alone(gates=[Gate("todo", Text("Nothing is left to do."), gate, lambda: cases)])
    return CliRunner().invoke(main, ["--selftest"], obj=registry)


@pytest.fixture(scope="module")
def installed():
    return load_registry()


@pytest.mark.parametrize("gate", OWN)
def test_each_gate_catches_its_faults_and_passes_its_clean_cases(installed, gate):
    verdict = selftest(installed.gates[gate], installed)
    assert verdict.findings == []
    assert verdict.caught >= 2


def test_a_third_partys_gate_is_tried_on_its_own_cases():
    result = run(todos, CASES)
    assert result.exit_code == 0
    assert result.output == "todo: caught 2 of 2 planted faults, passed 1 of 1 clean cases\nPassed: todo\n"


@pytest.mark.parametrize(
    ("gate", "cases", "said"),
    [
        (lambda registry, project: [], CASES, "caught 0 of 2"),
        (crashes, CASES, "caught 0 of 2"),
        (lambda registry, project: [Finding("a.md", "it says TODO, b.md", "")], CASES, "caught 0 of 2"),
        (todos, [*CASES, Case("for another reason", "too long", TODO.files)], "caught 2 of 3"),
        (todos, [*CASES, Case("for any reason", "", TODO.files)], "does not say what it `finds`"),
        (todos, [*CASES, Case("not clean", None, TODO.files)], "passed 1 of 2"),
        (todos, [*CASES, Case("refused", registers={"instruments": [Buzzer(name=None)]})], "was refused"),
        (todos, CASES[1:], "it has 1 planted fault(s) and 1 clean case(s)"),
        (todos, CASES[:2], "it has 2 planted fault(s) and 0 clean case(s)"),
    ],
)
def test_a_gate_that_proves_nothing_fails(gate, cases, said):
    result = run(gate, cases)
    assert result.exit_code == 1
    assert said in result.output


def test_a_case_leaves_the_registry_as_it_was(installed):
    before = list(installed.instruments), installed.all_faults
    selftest(installed.gates["contracts"], installed)
    assert (list(installed.instruments), installed.all_faults) == before


def test_the_manuals_gate_passes_its_self_test(request):
    page = (request.config.rootpath / "docs/gates.md").read_text("utf-8")
    example = {}
    exec(page.split("```python")[1].split("```")[0], example)
    result = CliRunner().invoke(main, ["--selftest"], obj=alone(gates=example["register_gates"]()))
    assert result.output == "todo: caught 2 of 2 planted faults, passed 1 of 1 clean cases\nPassed: todo\n"
