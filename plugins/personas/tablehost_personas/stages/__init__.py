"""The bundled stages of a persona's turn."""

from tablehost import Stage
from tablehost_personas.stages.act import Act
from tablehost_personas.stages.floor import Floor
from tablehost_personas.stages.prop import Prop
from tablehost_personas.stages.screen import Screen
from tablehost_personas.stages.speech import Speech


def bundled() -> list[Stage]:
    return [Floor(), Prop(), Act(), Speech(), Screen()]
