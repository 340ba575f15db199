"""The mind behind every persona's seat."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from tablehost import (
    Assembled,
    Call,
    Chair,
    Failure,
    Lang,
    Mind,
    Model,
    Persona,
    PersonaTurn,
    Registry,
    Text,
    View,
)
from tablehost_personas.forms import act_form
from tablehost_personas.model import Endpoint, messages_of
from tablehost_personas.settings import Settings
from tablehost_personas.turns import take_turn

T = TypeVar("T")
MOST_TURNS = 40
"""In one think. Its own moves wake it again, so this only returns the thread now and then."""

_NO_MODEL = Text("No model is connected to this server.", "这台服务器没有连接模型。")
_SPENT = Text(
    "This room has used up its model budget. Cards and games still work, and a new room starts afresh.",
    "本房间的模型额度已用完。卡片和游戏照常可用，新开的房间额度另计。",
)
_GONE = Text("This persona is no longer installed.", "这个角色已被卸载。")


class PersonaMind(Mind):
    """It keeps nothing of any room: all that it knows on a turn is in the seat's view and memory."""

    id = "persona"

    def __init__(self, settings: Settings | None, model: Model | None = None) -> None:
        self._settings = settings
        self._model = model
        self._connecting = threading.Lock()
        self.observers: list[Callable[[PersonaTurn], None]] = []
        """Each is handed every finished turn, to check the stages' contracts against."""

    @property
    def label(self) -> Text:
        if self._settings is None:
            return Text("AI persona · no model connected", "AI 角色 · 未连接模型")
        label = Text("AI persona · {model} reads this room", "AI 角色 · 房间消息由 {model} 读取")
        return label.format(model=self.model_name)

    @property
    def ready(self) -> bool:
        return bool(self._settings or self._model)

    @property
    def budget(self) -> int | None:
        return self._settings.budget if self._settings else None

    @property
    def model_name(self) -> str | None:
        if self._settings is None:
            return None
        return " + ".join(dict.fromkeys(filter(None, (self._settings.model, self._settings.fast_model))))

    def connect(self) -> Model | None:
        with self._connecting:
            if self._settings and self._model is None:
                self._model = Endpoint(self._settings)
        return self._model

    def through(self, model: Model) -> "PersonaMind":
        return PersonaMind(None, model)

    def assemble(self, call: Call[Any]) -> Assembled:
        return Assembled(messages_of(call), call.schema)

    def arming_form(self, registry: Registry, view: View) -> dict[str, Any]:
        return act_form(registry, view).schema

    def think(self, chair: Chair) -> None:
        for _ in range(MOST_TURNS):
            persona = chair.persona or Persona("", Text(), Text(), Text())
            turn = take_turn(chair, persona, self._model_for(chair))
            if turn is None:
                return
            for observer in self.observers:
                observer(turn)

    def read_persona(self, data: bytes, name: str | None) -> Persona:
        from tablehost_personas.character_card import read

        return read(data, name)

    def write_persona(self, persona: Persona, lang: Lang) -> bytes:
        from tablehost_personas.character_card import write

        return write(persona, lang)

    def _model_for(self, chair: Chair) -> Model:
        # On taking its seat, so that the first line does not wait for the SDK to load.
        if (model := self.connect()) is None:
            return _Refusing(_NO_MODEL)
        if chair.persona is None:
            return _Refusing(_GONE)
        if self.budget and sum(u.tokens_in + u.tokens_out for u in chair.spent().values()) >= self.budget:
            return _Refusing(_SPENT)
        return model


class _Refusing:
    """In place of a model, so that moments are still skipped and throws still thrown."""

    def __init__(self, cause: Text) -> None:
        self._cause = cause

    def ask(self, call: Call[T]) -> T:
        raise Failure(self._cause)
