"""Which turn a seated persona takes next."""

from tablehost import Chair, Model, Persona, PersonaTurn
from tablehost_personas.attention import notice
from tablehost_personas.conversing import converse
from tablehost_personas.memory import Memory
from tablehost_personas.owing import settle


def take_turn(chair: Chair, persona: Persona, model: Model) -> PersonaTurn | None:
    """What it owes comes first. Each turn starts from the stored memory, as it would after a restart."""
    view, memory = chair.view(), Memory.read(chair.memory())
    notice(chair, view, memory)
    turn = PersonaTurn(chair, model, persona, view, lambda _: memory.stored())
    if settle(turn, memory) or converse(turn, memory):
        return turn
    if (stored := memory.stored()) != chair.memory():
        chair.remember(stored)
    return None
