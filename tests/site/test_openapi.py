"""The description of the API, held against the server that it describes."""

import json
import re

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from tablehost import openapi
from tablehost.web import server as serving
from tablehost.web.app import create_app


def holds(described, schema, value):
    return Draft202012Validator(described | schema).is_valid(value)


def test_the_published_description_is_valid_openapi(site):
    validate(json.loads((site / "reference/openapi.json").read_bytes()))
    assert "创建房间" in (site / "zh/reference/openapi.json").read_text(encoding="utf-8")


def test_every_route_but_the_pages_is_described(serve, monkeypatch):
    apps = []
    monkeypatch.setattr(serving, "create_app", lambda *parts: apps.append(create_app(*parts)) or apps[0])
    described = serve().request("GET", "/api/openapi.json").json
    served = {
        (re.sub(r"<(?:path:)?(\w+)>", r"{\1}", rule.rule), method.lower())
        for rule in apps[0].url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/") or not rule.endpoint.startswith("pages.")
    }
    assert served == {(path, method) for path, methods in described["paths"].items() for method in methods}


def test_the_servers_answers_fit_the_description(server, registry):
    described, ann = openapi(registry), server.found()
    ann.do("say", text="hello")
    ann.do("arm", kind="vote", knobs={"options": ["Noodles", "Salad"]})
    ann.do("close", target="vote#1")
    for path, method, status, reply in [
        ("", "get", "200", ann.get()),
        ("/usage", "get", "200", ann.get("/usage")),
        ("/stream", "get", "200", ann.get(f"/stream?before={ann.view()['stream'][-1]['id']}")),
        ("/seats", "post", "201", server.request("POST", f"/api/rooms/{ann.room}/seats", {"name": "Ben"})),
        ("/moves", "post", "200", ann.post({"do": "load", "cartridge": "undercover"})),
        ("", "get", "200", ann.get()),
        ("/moves", "post", "default", ann.post({"do": "dance"})),
    ]:
        response = described["paths"]["/api/rooms/{code}" + path][method]["responses"][status]
        schema = response["content"]["application/json"]["schema"]
        assert holds(described, schema, reply.json), reply.text
        assert not holds(described, schema, {})


@pytest.mark.parametrize(
    ("move", "lawful"),
    [
        ({"id": "m1", "do": "say", "text": "hello"}, True),
        ({"do": "touch", "target": "vote#1", "action": "pick", "options": ["Salad"]}, True),
        ({"do": "start"}, True),
        ({"do": "say"}, False),
        ({"do": "dance"}, False),
    ],
)
def test_the_description_tells_a_move_from_a_mistake(registry, move, lawful):
    assert holds(openapi(registry), {"$ref": "#/components/schemas/Move"}, move) is lawful
