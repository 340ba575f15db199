"""A mind that does whatever a test tells it to, and personas for it to play."""

from tablehost import Mind, Persona, Text
from tests.support.plugins import registry_with


class Puppet(Mind):
    id = "puppet"
    label = Text("Puppet")

    def __init__(self, think):
        self._think = think

    def think(self, chair):
        self._think(chair)


def puppets(think=lambda chair: None):
    """A registry with Pip and Quin, Rook who cannot facilitate, and Shade who cannot be discovered."""
    traits = {
        "pip": {"emblem": "🐦"},
        "quin": {},
        "rook": {"facilitates": False},
        "shade": {"discoverable": False},
    }
    cast = [
        Persona(n, Text(n.title()), Text("Calm."), Text("Brief."), "puppet", **t) for n, t in traits.items()
    ]
    registry = registry_with(minds=[Puppet(think)])
    registry.personas = {persona.id: persona for persona in cast}
    # Adopted personas are played by the default mind.
    registry.minds[Persona.mind] = registry.minds["puppet"]
    return registry
