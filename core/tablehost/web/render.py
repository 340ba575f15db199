"""Views as HTML. It needs no request, so the docs draw their sample cards with it too."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from contextvars import ContextVar
from functools import lru_cache, partial
from hashlib import blake2s
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, TemplateNotFound
from jinja2.compiler import CodeGenerator, Frame
from jinja2.filters import sync_do_join
from jinja2.nodes import EvalContext, Expr
from jinja2.utils import pass_eval_context
from markupsafe import Markup, escape

from tablehost import limits
from tablehost.plugins.declaration import folder_of
from tablehost.plugins.forms import Field, fields_of
from tablehost.plugins.registry import Registry
from tablehost.plugins.typed import join_items, join_rows
from tablehost.room import codec
from tablehost.room.cards import log_failure
from tablehost.room.view import ROOM_FIELDS, CardView, GameView
from tablehost.text import LANGS, Lang, Text
from tablehost.web.assets import Assets

_HERE = Path(__file__).parent
_SHARED_CSS = ("tokens.css", "controls.css", "cards.css")
_REMEMBERED = 2048
_CAN = Markup("<!--can-->")
_DICT_ATTRIBUTES = frozenset(dir(dict))
_needs_escaping = re.compile("[&<>\"']").search


class _Names(dict[str, str | None]):
    """The nicknames that one render asked for. It holds for any room that gives the same answers."""

    def __init__(self, known: Mapping[str, str]) -> None:
        self._known = known

    def __missing__(self, seat: str) -> str | None:
        return self.setdefault(seat, self._known.get(seat))


# Not a template variable, because imported macros cannot see those.
_names: ContextVar[_Names] = ContextVar("names")


class _Compiler(CodeGenerator):
    """Sends each `{{ value }}` through `written`. Should Jinja stop calling this, it escapes them itself."""

    def _output_child_pre(self, node: Expr, frame: Frame, finalize: Any) -> None:
        if frame.eval_ctx.autoescape and not frame.eval_ctx.volatile:
            # Jinja closes two brackets: its own and the finalizer's.
            self.write("(environment.written(")
        else:
            super()._output_child_pre(node, frame, finalize)


class _Templates(Environment):
    """Jinja as it is, without three costs that are paid many times in each card."""

    code_generator_class = _Compiler
    finalize: Callable[[object], object]

    def written(self, value: Any) -> str:
        # Most values are HTML already or have nothing to escape, and making a Markup of each is slow.
        kind = type(value)
        if kind is Markup or kind is int or (kind is str and not _needs_escaping(value)):
            return str(value)
        return escape(self.finalize(value))

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Views are dicts, and Jinja would raise and catch an AttributeError for each field.
        if type(obj) is dict and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute] if attribute in obj else self.undefined(obj=obj, name=attribute)
        return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Each render copies them, which is slow from Jinja's ChainMap.
        return {**self.globals, **d} if d else self.globals


class Renderer:
    def __init__(self, registry: Registry, *, strict: bool = False) -> None:
        """If it is `strict`, a plugin's broken template raises, where a room shows the generic card."""
        self._registry = registry
        self._strict = strict
        self._folders = {f"card:{id}": folder_of(plugin) for id, plugin in registry.instruments.items()}
        self._folders |= {f"game:{id}": folder_of(plugin) for id, plugin in registry.directors.items()}
        plugins = PrefixLoader({prefix: FileSystemLoader(path) for prefix, path in self._folders.items()})
        loader = ChoiceLoader([FileSystemLoader(_HERE / "templates"), plugins])
        self.assets = Assets(self.stylesheet())
        self._environments = {lang: self._environment(loader, lang) for lang in LANGS}
        self._cards: dict[tuple[bytes, Lang, bool], tuple[Markup, _Names]] = {}

    def card(self, view: CardView, names: Mapping[str, str], lang: Lang, record: bool = False) -> Markup:
        """A card on the table, or its compact `record` in the stream."""
        if "can" not in view:
            return self._card(view, names, lang, record)
        # Seats that differ only in their rights share one drawing.
        html = self._card({k: v for k, v in view.items() if k != "can"}, names, lang, record)
        buttons = self.template("can.html", names, lang, can=view["can"], handle=view["handle"])
        return html.replace(_CAN, buttons)

    def _card(self, view: CardView, names: Mapping[str, str], lang: Lang, record: bool) -> Markup:
        key = codec.to_json(view, lang), lang, record
        kept = self._cards.get(key)
        if kept and all(names.get(seat) == name for seat, name in kept[1].items()):
            return kept[0]
        labels = view.get("labels", {})
        asked = _Names(names)
        html = self._own_or_generic(
            None if view.get("unavailable") else f"card:{view['kind']}/card.html",
            "frame.html",
            asked,
            lang,
            card=view,
            record=record,
            instrument=self._registry.instruments.get(view["kind"]),
            label=lambda value: _spoken(lang, labels.get(value, value)),
        )
        if len(self._cards) >= _REMEMBERED:
            self._cards.clear()
        self._cards[key] = html, asked
        return html

    def game(self, view: GameView, names: Mapping[str, str], lang: Lang) -> Markup:
        own = None if view.get("unavailable") else f"game:{view['director']}/game.html"
        cartridge = self._registry.cartridges.get(view["cartridge"])
        return self._own_or_generic(own, "game.html", _Names(names), lang, game=view, cartridge=cartridge)

    def template(self, file: str, names: Mapping[str, str], lang: Lang, /, **values: object) -> Markup:
        """One of the room's own pages or parts."""
        return self._render(file, _Names(names), lang, values)

    def sheets(self) -> list[tuple[object, tuple[Field, ...]]]:
        """Each instrument in the drawer, with the blanks of its sheet."""
        return [(each, fields_of(each.knobs)) for each in self._registry.instruments.values()]

    def stylesheet(self) -> str:
        """The tokens and all that cards and games need. It styles only classes, so any page can take it."""
        files = [_HERE / "static" / "css" / name for name in _SHARED_CSS]
        files += [path / f"{prefix.partition(':')[0]}.css" for prefix, path in self._folders.items()]
        return "\n".join(
            file.read_text("utf-8-sig", "replace") for file in dict.fromkeys(files) if file.is_file()
        )

    def _own_or_generic(
        self, own: str | None, generic: str, names: _Names, lang: Lang, **values: object
    ) -> Markup:
        if own:
            try:
                return self._render(own, names, lang, values)
            except Exception as error:
                if not (isinstance(error, TemplateNotFound) and error.name == own):
                    if self._strict:
                        raise
                    log_failure(f"template {own}", error)
        return self._render(generic, names, lang, values)

    def _render(self, file: str, names: _Names, lang: Lang, values: Mapping[str, object]) -> Markup:
        token = _names.set(names)
        try:
            return Markup(self._environments[lang].get_template(file).render(values))
        finally:
            _names.reset(token)

    def _environment(self, loader: ChoiceLoader, lang: Lang) -> Environment:
        environment = _Templates(
            loader=loader,
            autoescape=True,
            finalize=partial(_spoken, lang),
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
        )

        @pass_eval_context
        def join(context: EvalContext, items: Iterable[object], d: str = "", attribute: Any = None) -> str:
            if attribute is not None:
                items = (environment.getitem(item, attribute) for item in items)
            return sync_do_join(context, (_spoken(lang, item) for item in items), d)

        environment.globals["assets"] = self.assets.root
        environment.filters |= {
            "join": join,
            "join_items": join_items,
            "join_rows": join_rows,
            "nickname": _name,
            "json": lambda value: codec.to_json(value, lang).decode(),
            "plain": lambda value: codec.plain(value, lang),
            "digest": lambda value: blake2s(codec.to_json(value, lang), digest_size=6).hexdigest(),
        }
        environment.globals |= {
            "lang": lang,
            "t": partial(_translate, lang),
            "name": _name,
            "limits": limits,
            "room_fields": ROOM_FIELDS,
            "fields_of": fields_of,
            "reused": lru_cache(_REMEMBERED, typed=True)(operator.call),
        }
        ui: Any = environment.get_template("ui.html").module
        # An icon depends only on its kind, and finding its file costs more than the rest of a card's head.
        ui.icon = lru_cache(256)(ui.icon)
        environment.globals["ui"] = ui
        return environment


def _spoken(lang: Lang, value: object) -> object:
    if isinstance(value, Text):
        return value[lang]
    return "" if value is None else value


def _translate(lang: Lang, en: str, zh: str = "", /, **values: object) -> str:
    wording = Text(en, zh)[lang]
    if not values:
        return wording
    if any(isinstance(value, Markup) for value in values.values()):
        wording = escape(wording)
    return wording.format(**{k: _spoken(lang, v) for k, v in values.items()})


def _name(seat: str | None) -> str:
    return (_names.get()[seat] or seat) if seat else ""
