"""The bundled personas: one file each, named by the persona's id. All are invented and model-written."""

from pathlib import Path

from ruamel.yaml import YAML

from tablehost import Persona, Text


def read_cast() -> list[Persona]:
    return [_read(path) for path in sorted(Path(__file__).parent.glob("*.yaml"))]


def _read(path: Path) -> Persona:
    sheet = YAML(typ="safe").load(path)
    return Persona(
        id=path.stem,
        name=Text(**sheet["name"]),
        character=Text(**sheet["character"]),
        manner=Text(**sheet["manner"]),
        tags=tuple(sheet["tags"]),
    )
