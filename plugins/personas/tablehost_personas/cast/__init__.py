"""The bundled personas: one file each, named by the persona's id. All are invented and model-written.

A sheet describes a manner and quotes no speech, because a model would copy a quotation. Each Chinese text
stays on one line, because YAML folds a line break into a space.
"""

from pathlib import Path

from ruamel.yaml import YAML

from tablehost import Persona, Text

_CREDIT = "Tablehost · invented, model-written / 虚构角色，由模型撰写"


def read_cast() -> list[Persona]:
    """Marlow comes first, as the host to offer when nobody has chosen one."""
    paths = sorted(Path(__file__).parent.glob("*.yaml"), key=lambda path: (path.stem != "marlow", path.stem))
    return [_read(path) for path in paths]


def _read(path: Path) -> Persona:
    sheet = YAML(typ="safe").load(path)
    texts = {key: Text(**sheet[key]) for key in ("name", "summary", "character", "manner")}
    return Persona(id=path.stem, credit=_CREDIT, **sheet | texts | {"tags": tuple(sheet["tags"])})
