"""An environment variable, declared where it is read. The reference lists them all."""

from collections.abc import Mapping
from dataclasses import dataclass

from tablehost.text import Text


@dataclass(frozen=True)
class Variable:
    id: str
    """Its name in the environment."""
    meaning: Text
    default: str = ""

    def read(self, environ: Mapping[str, str]) -> str:
        return environ.get(self.id, "").strip() or self.default
