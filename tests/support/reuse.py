"""Parsing that Tablehost does once in a process, and that tests would repeat for each registry and server.

Only a library's output is reused, and only for the same text. Tablehost's own checks and renders all run.
"""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment
from ruamel.yaml import YAML


def reuse_parsing():
    # A test's own cartridge is always parsed, since some tests measure the memory that this takes.
    shelf = Path(str(files("tablehost_cartridges")))
    shipped = {path.read_text("utf-8") for path in shelf.rglob("*.yaml")}
    _remember(YAML, "compose", _yaml_settings, shipped.__contains__)
    _remember(Environment, "compile", _template_settings, lambda source: isinstance(source, str))


def _yaml_settings(yaml):
    return tuple(yaml.typ), yaml.pure, yaml.max_depth


def _template_settings(environment):
    # Constants are finalized and escaped as they are compiled, so each language has code of its own.
    plain = {name: value for name, value in vars(environment).items() if isinstance(value, str | bool)}
    hooks = environment.finalize, environment.autoescape
    return repr((type(environment), plain, hooks, [*environment.extensions], [*environment.filters]))


def _remember(owner, name, settings, reusable):
    parse, parsed = getattr(owner, name), {}

    def once(self, source, *arguments, **options):
        if not reusable(source):
            return parse(self, source, *arguments, **options)
        key = settings(self), source, arguments, *options.items()
        if key not in parsed:
            parsed[key] = parse(self, source, *arguments, **options)
        return parsed[key]

    setattr(owner, name, once)
