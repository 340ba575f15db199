"""The reference pages that are read off JSON Schemas: the API, its moves and the cartridge format."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from tablehost import Lang, Registry, Text, openapi
from tablehost_site.markup import blocks, code, docstring, prose, section, series, table, titled, value

Schema = Mapping[str, Any]

_REQUIRED = Text("required", "必填")
_MOVE = "Move"


def files(registry: Registry, lang: Lang) -> dict[str, str]:
    """The descriptions themselves, by their paths in the site."""
    found = {f"{name}.schema": schema for name, schema in _formats(registry)}
    return {
        f"reference/{name}.json": json.dumps(content, ensure_ascii=False, indent=2)
        for name, content in (found | {"openapi": openapi(registry, lang)}).items()
    }


def api(registry: Registry, lang: Lang) -> str:
    described = openapi(registry, lang)
    components = described["components"]
    shapes = {name: s for name, s in components["schemas"].items() if name != _MOVE and "." not in name}
    operations = [
        (f"{method.upper()} {path}", operation)
        for path, methods in described["paths"].items()
        for method, operation in methods.items()
    ]
    return blocks(
        Text("# HTTP API", "# HTTP 接口")[lang],
        Text(
            "This page is [openapi.json](openapi.json) (OpenAPI 3.1) set out for reading. Send a token as "
            "`Authorization: Bearer TOKEN`, and ask for a language with `?lang=`. "
            "Any route may refuse, with an [Answer](#type-Answer).",
            "本页是 [openapi.json](openapi.json)（OpenAPI 3.1）的易读版本。令牌以 "
            "`Authorization: Bearer TOKEN` 发送，语言用 `?lang=` 指定。"
            "任何接口都可能拒绝请求，并返回 [Answer](#type-Answer)。",
        )[lang],
        *(_operation(*operation, components["securitySchemes"], lang) for operation in operations),
        section(titled(Text("Types", "数据类型"), lang), *_types(shapes, "type", lang)),
    )


def _operation(route: str, operation: Schema, tokens: Schema, lang: Lang) -> str:
    def content(part: Schema) -> str:
        kinds = part.get("content", {}).items()
        return series((_type(k["schema"], "type") if k else code(media) for media, k in kinds), lang)

    needed = [prose(tokens[name]["description"]) for way in operation["security"] for name in way]
    rows = [[Text("Token", "令牌")[lang], token] for token in needed]
    rows += [
        [code(("?{}" if p["in"] == "query" else "{{{}}}").format(p["name"])), prose(p["description"])]
        for p in operation["parameters"]
        if p["name"] != "lang"
    ]
    if body := operation.get("requestBody"):
        rows.append([Text("Body", "请求体")[lang], content(body)])
    rows += [
        [Text("Status {status}", "状态 {status}").format(status=status)[lang], content(r) or r["description"]]
        for status, r in operation["responses"].items()
        if status != "default"
    ]
    method, path = route.split()
    return section(
        f"{operation['summary']} {{#{operation['operationId']}}}",
        f'<span class="method method--{method.lower()}">{method}</span> {code(path)}',
        table(lang, [Text("Part", "部分"), Text("Holds", "内容")], rows),
    )


def moves(registry: Registry, lang: Lang) -> str:
    return blocks(
        Text("# Moves", "# 操作")[lang],
        Text(
            "A room changes only by a move: a JSON object whose `do` is one of these names.",
            "房间只会因“操作”而改变。操作是一个 JSON 对象，其 `do` 为下列名称之一。"
            "各项说明取自源代码，因此是英文。",
        )[lang],
        *(
            blocks(f"## {code(do)}", docstring(move), _properties(move.model_json_schema(), None, lang))
            for do, move in registry.moves.items()
        ),
    )


def cartridge_format(registry: Registry, lang: Lang) -> str:
    def one(name: str, schema: Schema) -> str:
        file = f"{name}.schema.json"
        opening = Text(
            "An editor completes and checks a cartridge with [{file}]({file}). "
            "Save that beside the cartridge, and begin the cartridge with this line:",
            "编辑器可以用 [{file}]({file}) 补全并检查卡带。把它存到卡带旁边，并在卡带的第一行写上：",
        )
        return section(
            Text("Read by `{name}`", "由 `{name}` 读取").format(name=name)[lang] + f" {{#{name}}}",
            opening.format(file=file)[lang],
            f"```yaml\n# yaml-language-server: $schema={file}\n```",
            _properties(schema, name, lang),
            *_types(schema.get("$defs", {}), name, lang),
        )

    return blocks(
        Text("# Cartridge schema", "# 卡带格式")[lang],
        Text(
            "Every key that a cartridge file may hold, with the instruments that are installed.",
            "卡带文件可用的全部键，含已安装的道具。各项说明取自源代码，因此是英文。",
        )[lang],
        *(one(name, schema) for name, schema in _formats(registry)),
    )


def _formats(registry: Registry) -> Iterator[tuple[str, Schema]]:
    for name, director in registry.directors.items():
        if schema := director.schema(registry.instruments):
            yield name, schema


def _types(schemas: Mapping[str, Schema], scope: str, lang: Lang) -> Iterator[str]:
    for name, schema in sorted(schemas.items()):
        yield blocks(
            f"### {name} {{#{scope}-{name}}}",
            prose(schema.get("description", "").partition("\n\n")[0]),
            _properties(schema, scope, lang) or _type(schema, scope),
        )


def _properties(schema: Schema, scope: str | None, lang: Lang) -> str:
    rows = (
        [
            code(name),
            _type(field, scope),
            _REQUIRED[lang] if name in schema.get("required", ()) else value(field.get("default")),
            prose(field.get("description", "")),
        ]
        for name, field in schema.get("properties", {}).items()
    )
    heads = [Text("Field", "字段"), Text("Type", "类型"), Text("Default", "默认"), Text("Meaning", "含义")]
    return table(lang, heads, rows)


def _type(schema: Schema | bool, scope: str | None) -> str:
    """`scope` begins the anchors of this page's named types, if it has any."""
    match schema:
        case {"$ref": str(ref)}:
            name = ref.rpartition("/")[2]
            target = "moves.md" if name == _MOVE else f"#{scope}-{name}"
            return f"[{name}]({target})" if scope else name
        case {"anyOf": options} | {"oneOf": options}:
            shown = (_type(option, scope) for option in options if option.get("type") != "null")
            return " &#124; ".join(dict.fromkeys(shown))
        case {"enum": values}:
            return " &#124; ".join(map(value, values))
        case {"const": only}:
            return value(only)
        case {"type": "array", "items": items}:
            inner = _type(items, scope)
            return (f"({inner})" if "&#124;" in inner else inner) + "&#91;&#93;"
        case {"patternProperties": patterns}:
            return f"&#123;name: {_type(next(iter(patterns.values())), scope)}&#125;"
        case {"additionalProperties": dict(values)} if values:
            return f"&#123;name: {_type(values, scope)}&#125;"
        case {"properties": fields} if fields:
            return f"&#123;{', '.join(map(prose, fields))}&#125;"
        case {"type": kind}:
            return kind if isinstance(kind, str) else " &#124; ".join(kind)
    return "any"
