"""The mind behind every persona's seat."""

import logging
import threading
from typing import TYPE_CHECKING

from tablehost import Chair, Mind, Request, Text, View
from tablehost_personas.settings import Settings
from tablehost_personas.speech import voice

if TYPE_CHECKING:
    from tablehost_personas.model import Model

log = logging.getLogger(__name__)


class PersonaMind(Mind):
    """It keeps nothing of any room: all that it knows on a turn is in the seat's view."""

    id = "persona"

    def __init__(self, settings: Settings | None) -> None:
        self._settings = settings
        self._model: Model | None = None
        self._connecting = threading.Lock()

    @property
    def label(self) -> Text:
        if self._settings is None:
            return Text("AI persona · no model connected", "AI 角色 · 未连接模型")
        label = Text("AI persona · {model} reads this room", "AI 角色 · 房间消息由 {model} 读取")
        return label.format(model=self._settings.model)

    @property
    def ready(self) -> bool:
        return self._settings is not None

    def think(self, chair: Chair) -> None:
        # On taking its seat, so that the first moment does not wait for the SDK to load.
        model = self._connect()
        tried: list[Request] = []
        while True:
            view = chair.view()
            moment = next((moment for moment in _moments(view) if moment not in tried), None)
            if moment is None:
                return
            tried.append(moment)
            line = _line(chair, view, moment, model) if model else ""
            if moment not in _moments(chair.view()):
                continue
            if not (line and chair.send(moment.move | {"text": line}).ok):
                chair.send(moment.move | {"skip": True})

    def _connect(self) -> "Model | None":
        with self._connecting:
            if self._settings and self._model is None:
                from tablehost_personas.model import Model

                self._model = Model(self._settings)
        return self._model


def _moments(view: View) -> list[Request]:
    """The offer to skip a moment has the same move, but is not owed."""
    return [r for r in view.requests if r.owed and r.move["do"] == "answer" and "moment" in r.move]


def _line(chair: Chair, view: View, moment: Request, model: "Model") -> str:
    seat = next(seat for seat in view.seats if seat.id == view.you)
    persona = chair.registry.personas.get(seat.persona or "")
    if persona is None:
        log.warning("A stock line is used: the persona `%s` is no longer installed", seat.persona)
        return ""
    voicing = voice(persona, view, moment, model.reply)
    if voicing.failure:
        log.warning("A stock line is used in place of the model's: %s", voicing.failure)
    return voicing.line
