"""The API as an OpenAPI 3.1 description, made from the routes and from the installed moves."""

import re
from importlib.metadata import version
from typing import Any

import msgspec
from pydantic.json_schema import models_json_schema

from tablehost.plugins.registry import Registry
from tablehost.room.moves import Answer, Move
from tablehost.text import LANGS, Lang, Text
from tablehost.web.routes import PARTS, Route, all_routes

Schema = dict[str, Any]

_BLANK = re.compile(r"<(?:\w+:)?(\w+)>")
_SCHEMAS = "#/components/schemas/"
_JSON = "application/json"
_TOKENS = {
    "seat": Text("The `token` that came with your seat.", "入座时得到的 `token`。"),
    "operator": Text(
        "The `key` of the operator's link. Not needed on the server itself, or for rooms with `--open`.",
        "管理者链接里的 `key`。在服务器本机上不需要；使用 `--open` 时，创建房间也不需要。",
    ),
}
_ANSWERS = {
    101: Text("Switched to a WebSocket.", "已切换为 WebSocket。"),
    200: Text("Done.", "成功。"),
    201: Text("Created.", "已创建。"),
}
_REFUSED = Text(
    "Refused: `code` is stable, and `message` is for people.", "被拒绝：`code` 固定不变，`message` 供人阅读。"
)


def openapi(registry: Registry, lang: Lang = "en") -> Schema:
    routes = all_routes()
    (refusal, *answers), schemas = msgspec.json.schema_components(
        [Answer, *(route.answer for route in routes)], schema_hook=_custom, ref_template=_SCHEMAS + "{name}"
    )
    paths: dict[str, Schema] = {}
    for route, answer in zip(routes, answers, strict=True):
        operation = _operation(route, answer, lang)
        operation["responses"]["default"] = {
            "description": _REFUSED[lang],
            "content": {_JSON: {"schema": refusal}},
        }
        paths.setdefault(_BLANK.sub(r"{\1}", route.rule), {})[route.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tablehost", "version": version("tablehost")},
        "paths": paths,
        "components": {
            # Through JSON, because msgspec leaves a default that is a tuple as it is.
            "schemas": msgspec.json.decode(msgspec.json.encode(schemas)) | _forms(routes) | _moves(registry),
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer", "description": text[lang]}
                for name, text in _TOKENS.items()
            },
        },
    }


def _operation(route: Route, answer: Schema, lang: Lang) -> Schema:
    def parameter(name: str, place: str, text: Text) -> Schema:
        described = {"name": name, "in": place, "description": text[lang]}
        return described | {"required": place == "path", "schema": {"type": "string"}}

    response: Schema = {"description": _ANSWERS[route.status][lang]}
    if route.answer:
        response["content"] = {_JSON: {"schema": answer}}
    for kind in route.also:
        response.setdefault("content", {})[kind] = {}
    parameters = [parameter(name, "path", PARTS[name]) for name in _BLANK.findall(route.rule)]
    parameters += [parameter(name, "query", text) for name, text in route.query.items()]
    if route.token or route.body:
        language = parameter("lang", "query", Text("The language of texts.", "文字所用的语言。"))
        parameters.append(language | {"schema": {"enum": list(LANGS)}})
    operation: Schema = {
        "operationId": route.id,
        "summary": route.summary[lang],
        "parameters": parameters,
        "security": {"seat": [{"seat": []}], "operator": [{"operator": []}, {}], None: []}[route.token],
        "responses": {str(route.status): response},
    }
    if route.body is bytes:
        operation["requestBody"] = {"required": True, "content": {"image/png": {}, _JSON: {}}}
    elif route.body:
        body = {"schema": {"$ref": _SCHEMAS + route.body.__name__}}
        operation["requestBody"] = {"required": True, "content": {_JSON: body}}
    return operation


def _forms(routes: list[Route]) -> dict[str, Schema]:
    bodies: list[Any] = [route.body for route in routes if route.body not in (None, bytes, Move)]
    return {body.__name__: body.model_json_schema() for body in bodies}


def _moves(registry: Registry) -> dict[str, Schema]:
    """The names have a prefix, since a move's class may be called as another schema is."""
    refs, whole = models_json_schema(
        [(move, "validation") for move in registry.moves.values()], ref_template=_SCHEMAS + "move.{model}"
    )
    schemas = {f"move.{name}": schema for name, schema in whole["$defs"].items()}
    mapping = {do: refs[move, "validation"]["$ref"] for do, move in registry.moves.items()}
    for do, ref in mapping.items():
        schema = schemas[ref.removeprefix(_SCHEMAS)]
        transport = {"do": {"type": "string", "const": do}, "id": {"type": ["string", "integer"]}}
        schema["properties"] = transport | schema["properties"]
        schema["required"] = ["do", *schema.get("required", ())]
    return schemas | {
        Move.__name__: {
            "oneOf": [{"$ref": ref} for ref in mapping.values()],
            "discriminator": {"propertyName": "do", "mapping": mapping},
        }
    }


def _custom(kind: type) -> Schema:
    if kind is Text:
        return {"type": "string"}
    raise NotImplementedError
