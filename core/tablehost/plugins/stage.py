"""The pipeline stage API."""

from tablehost.plugins.declaration import Declaration


class Stage(Declaration):
    """One step of a persona's turn."""
