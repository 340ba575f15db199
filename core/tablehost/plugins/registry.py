"""Everything that the installed plugins declare, checked once at start-up."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import click
import pluggy

from tablehost.plugins.declaration import Declaration, Fault
from tablehost.plugins.director import BrokenCartridge, Cartridge, Director
from tablehost.plugins.gate import Gate
from tablehost.plugins.hooks import Hooks
from tablehost.plugins.instrument import Instrument
from tablehost.plugins.mind import Mind, Persona
from tablehost.plugins.page import Page
from tablehost.plugins.stage import Stage, in_order
from tablehost.plugins.variable import Variable
from tablehost.refusal import Refusal
from tablehost.room.moves import ROOM_MOVES, Move
from tablehost.text import Text, folded

# In loading order: a cartridge is read by a director, against the instruments.
_KINDS: dict[str, type] = {
    "instruments": Instrument,
    "directors": Director,
    "cartridges": Cartridge,
    "minds": Mind,
    "personas": Persona,
    "stages": Stage,
    "gates": Gate,
    "pages": Page,
    "variables": Variable,
    "commands": click.Command,
}


@dataclass(eq=False)
class Registry:
    """What was accepted, by id. Whatever was refused is left out, and named in `faults`."""

    instruments: dict[str, Instrument[Any, Any, Any]] = field(default_factory=dict)
    directors: dict[str, Director[Any]] = field(default_factory=dict)
    cartridges: dict[str, Cartridge] = field(default_factory=dict)
    minds: dict[str, Mind] = field(default_factory=dict)
    personas: dict[str, Persona] = field(default_factory=dict)
    stages: dict[str, Stage] = field(default_factory=dict)
    """In the order that a turn passes through them."""
    gates: dict[str, Gate] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    pages: dict[str, Page] = field(default_factory=dict)
    commands: dict[str, click.Command] = field(default_factory=dict)
    moves: dict[str, type[Move]] = field(default_factory=lambda: {move.do: move for move in ROOM_MOVES})
    origins: dict[tuple[str, str], str] = field(default_factory=dict)
    """The plugin that registered each (kind, id)."""
    faults: dict[str, list[Fault]] = field(default_factory=dict)
    """By kind, or under `plugins` for one that could not be loaded at all."""
    _names: dict[str, str] = field(default_factory=dict)

    @property
    def declarations(self) -> list[Declaration]:
        return [*self.instruments.values(), *self.cartridges.values(), *self.stages.values()]

    @property
    def all_faults(self) -> list[Fault]:
        return [fault for faults in self.faults.values() for fault in faults]

    def with_plugin(self, name: str, plugin: object) -> "Registry":
        """A copy that has loaded one more plugin."""
        copy = Registry(**{part.name: dict(getattr(self, part.name)) for part in fields(self)})
        copy.faults = {kind: list(faults) for kind, faults in self.faults.items()}
        _load(copy, {name: lambda: plugin})
        copy._order_stages()
        return copy

    def read_cartridge(self, path: Path) -> Cartridge:
        """Have a director check a cartridge file. Raises BrokenCartridge."""
        director = next((d for d in self.directors.values() if path.suffix.lower() in d.suffixes), None)
        if director is None:
            endings = ", ".join(suffix for d in self.directors.values() for suffix in d.suffixes)
            raise BrokenCartridge([Fault(str(path), f"a cartridge's name must end in one of: {endings}")])
        try:
            source = path.read_text(encoding="utf-8-sig")
        except OSError as error:
            raise BrokenCartridge([Fault(str(path), error.strerror or str(error))]) from None
        except UnicodeDecodeError:
            raise BrokenCartridge([Fault(str(path), "this is not UTF-8 text; save it as UTF-8")]) from None
        return director.read(source, str(path), self.instruments)

    @property
    def reader(self) -> Director[Any]:
        """The director of the cartridges that people bring: the first that was installed."""
        for director in self.directors.values():
            return director
        raise Refusal(
            "not_found", Text("This server has no plugin for games.", "这台服务器没有安装游戏插件。")
        )

    def read_source(self, source: str, director: str | None = None) -> Cartridge:
        """A cartridge that is not on the shelf. Reading is slow, so it is kept. Raises BrokenCartridge."""
        return _read(self, director or self.reader.id, source)

    def _add(self, kind: str, item: Any, plugin: str) -> None:
        if kind == "cartridges":
            try:
                item = self.read_cartridge(Path(item))
            except BrokenCartridge as broken:
                self._refuse(kind, plugin, map(str, broken.faults))
                return
        if not isinstance(item, _KINDS[kind]):
            self._refuse(kind, plugin, [f"{item!r} is not an instance of {_KINDS[kind].__name__}"])
            return
        key = str(getattr(item, "name" if kind == "commands" else "id", type(item).__name__))
        if causes := self._objections(kind, key, item):
            self._refuse(kind, plugin, (f"{kind[:-1]} `{key}`: {cause}" for cause in causes))
            return
        getattr(self, kind)[key] = item
        self.origins[kind, key] = plugin
        if isinstance(item, Declaration):
            self._names |= dict.fromkeys(_canon(item), f"{kind[:-1]} `{key}` of plugin {plugin}")
        if isinstance(item, Director):
            self.moves |= {move.do: move for move in item.moves}

    def _order_stages(self) -> None:
        pipeline, causes = in_order(list(self.stages.values()))
        for key, cause in causes.items():
            self._refuse("stages", self.origins["stages", key], [f"stage `{key}`: {cause}"])
        for key in self.stages.keys() - {stage.id for stage in pipeline}:
            del self.origins["stages", key]
        self.stages = {stage.id: stage for stage in pipeline}

    def _objections(self, kind: str, key: str, item: object) -> list[str]:
        if (kind, key) in self.origins:
            return [f"the id is taken by plugin {self.origins[kind, key]}"]
        if isinstance(item, Director):
            return [f"the move `{move.do}` is taken" for move in item.moves if move.do in self.moves]
        if isinstance(item, Declaration):
            return list(item.gaps()) or [
                f"the name “{name}” is taken by {self._names[name]}"
                for name in _canon(item)
                if name in self._names
            ]
        return []

    def _refuse(self, kind: str, plugin: str, causes: Iterable[str]) -> None:
        self.faults.setdefault(kind, []).extend(Fault(f"plugin {plugin}", cause) for cause in causes)


@lru_cache(maxsize=256)
def _read(registry: Registry, director: str, source: str) -> Cartridge:
    return registry.directors[director].read(source, "cartridge", registry.instruments)


def load_registry(extra: Mapping[str, object] | None = None, *, installed: bool = True) -> Registry:
    """Load the installed plugins, then `extra` ones by name. One that fails costs only itself."""
    own: dict[str, Callable[[], object]] = {}
    others: dict[str, Callable[[], object]] = {}
    for point in sorted(entry_points(group="tablehost") if installed else (), key=lambda point: point.name):
        (own if getattr(point.dist, "name", "") == "tablehost" else others)[point.value] = point.load
    others |= {name: partial(extra.get, name) for name in extra} if extra else {}
    registry = Registry()
    # Tablehost's own come first, so that in a clash of names it is the newcomer that is refused.
    _load(registry, own)
    _load(registry, others)
    registry._order_stages()
    return registry


def _load(registry: Registry, plugins: Mapping[str, Callable[[], object]]) -> None:
    manager = pluggy.PluginManager("tablehost")
    manager.add_hookspecs(Hooks)
    for name, load in plugins.items():
        try:
            manager.register(load(), name)
            manager.check_pending()
        except Exception as error:
            if manager.has_plugin(name):
                manager.unregister(name=name)
            registry._refuse("plugins", name, [f"could not be loaded: {type(error).__name__}: {error}"])
    for kind in _KINDS:
        for hook in getattr(manager.hook, f"register_{kind}").get_hookimpls():
            try:
                for item in hook.function() or ():
                    registry._add(kind, item, hook.plugin_name)
            except Exception as error:
                registry._refuse(kind, hook.plugin_name, [f"register_{kind} raised {error!r}"])


def _canon(declared: Declaration) -> list[str]:
    return sorted({folded(name) for name in (declared.id, declared.name.en, declared.name.zh)})
