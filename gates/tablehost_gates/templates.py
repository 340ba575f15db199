"""The templates gate: what people type is always escaped."""

from collections.abc import Iterator
from pathlib import Path

from jinja2 import TemplateSyntaxError, nodes

from tablehost import Case, Finding, Gate, Registry, Text
from tablehost_gates.sources import packages, parsed, place_of, templates
from tablehost_gates.specimens import package

_FIX = "Write the markup in the template, and let the value be escaped."


def _run(registry: Registry, project: Path) -> Iterator[Finding]:
    for file in (file for each in packages(registry, project) for file in templates(each)):
        place = place_of(file, project)
        try:
            tree = parsed(file)
        except TemplateSyntaxError as error:
            yield Finding(
                f"{place}:{error.lineno}", f"it cannot be read: {error.message}", "Mend its syntax."
            )
            continue
        for node in tree.find_all((nodes.Filter, nodes.EvalContextModifier)):
            if how := _unescaped(node):
                yield Finding(f"{place}:{node.lineno}", f"{how} switches off escaping", _FIX)


def _unescaped(node: nodes.Node) -> str | None:
    match node:
        case nodes.Filter(name="safe") if not isinstance(node.node, nodes.Const):
            return "`safe`"
        case nodes.Filter(name="map", args=[nodes.Const(value="safe"), *_]):
            return '`map("safe")`'
        case nodes.EvalContextModifier(options=[option]) if option.value != nodes.Const(True):
            return "`autoescape`"
    return None


def _cases() -> Iterator[Case]:
    yield package("the filter", "card.html:2: `safe` switches off", card="<p>\n{{ card.title | safe }}")
    yield package("a filter block", "`safe` switches", card="{% filter safe %}{{ a }}{% endfilter %}")
    yield package("a mapped filter", '`map("safe")` switches', card="{{ a|map('safe')|join }}")
    yield package("a block", "`autoescape` switches", card="{% autoescape false %}{{ a }}{% endautoescape %}")
    yield package("a literal", None, card='{{ "<br>"|safe }}{{ card.safe }}{# a|safe #}')
    yield package("escaping on", None, card="{% autoescape true %}{{ a }}{% endautoescape %}")


TEMPLATES = Gate(
    "templates",
    Text("No template switches off escaping for a value.", "任何模板都不会对变量关闭转义。"),
    _run,
    _cases,
)
