"""OpenAPI derives from the types of the answers."""

import importlib
import pkgutil
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import jsonschema
import pytest

import dplus
from dplus.base.i18n import Text, _
from dplus.base.json_data import as_json, json_keys
from dplus.web.api.describing import described

ONE = "/api/campaigns/{campaign}"
SHOT = {"who": "gunslinger", "skill": "pistol", "vs": "hard"}
ASKED = [
    ("get", "/api/campaigns", None),
    ("get", f"{ONE}/revision", None),
    ("post", f"{ONE}/actions/check?dice=4", SHOT),
    ("post", f"{ONE}/actions/check", {}),
    ("post", f"{ONE}/odds/check", SHOT),
    ("post", f"{ONE}/odds/attack", {"who": "gunslinger", "targets": ["bandit"]}),
    ("post", f"{ONE}/odds/duel", {"who": "bandit", "other": "bandit"}),
    ("post", f"{ONE}/odds/fight?runs=5", {"side": ["Gunslinger"], "against": "bandit"}),
    ("post", f"{ONE}/previews/switch", {"universe": "medieval"}),
    ("post", f"{ONE}/previews/upgrade", {}),
    ("post", f"{ONE}/actions/switch", {"universe": "medieval"}),
    ("post", f"{ONE}/actions/start_combat", {}),
    ("get", f"{ONE}/log", None),
]
COMPONENTS = """Campaigns Character Clock Die Encounter Event Log Odds Part Played Preview Problem
Refusal Revision State Step"""


def test_answers_fit_their_description_and_hold_no_other_key(client, saga):
    description = client.get("/openapi.json").json()
    shapes = description["components"]["schemas"]
    assert set(COMPONENTS.split()) <= set(shapes)
    assert [name for name in shapes if "__" in name] == [], "two records share a name"
    closed = {name: it | {"additionalProperties": False} for name, it in shapes.items()}
    for method, path, body in ASKED:
        answer = client.request(method, path.format(campaign="saga"), json=body)
        assert answer.is_success or body == {}, answer.text
        responses = description["paths"][path.partition("?")[0]][method]["responses"]
        content = responses["200" if answer.is_success else "4XX"]["content"]
        schema = content["application/json"]["schema"] | {"components": {"schemas": closed}}
        jsonschema.validate(answer.json(), schema)


class Port(NamedTuple):
    name: Text
    docks: int


@json_keys("*port crew=size port.docks lost")
@dataclass
class Ship:
    port: Port
    size: Annotated[int, "Hands aboard."]
    secret: str = "rum"

    @property
    def lost(self) -> tuple[Port, ...]:
        return (Port("Tortuga", 0),)


def test_one_declaration_gives_the_data_and_its_schema():
    data = as_json(Ship(Port(_("{n} cove", n="Dead"), 2), 40))
    assert list(data.items()) == [
        ("name", "Dead cove"),
        ("docks", 2),
        ("crew", 40),
        ("lost", [{"name": "Tortuga", "docks": 0}]),
    ]
    schema = described(Ship).model_json_schema()
    kinds = {key: it["type"] for key, it in schema["properties"].items()}
    assert kinds == {"name": "string", "docks": "integer", "crew": "integer", "lost": "array"}
    assert schema["properties"]["crew"]["description"] == "Hands aboard."
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data | {"lost": [{"name": 1, "docks": 0}]}, schema)


def test_every_declared_key_names_a_typed_attribute():
    found = (it.name for it in pkgutil.walk_packages(dplus.__path__, "dplus."))
    modules = [importlib.import_module(it) for it in found if not it.endswith("__main__")]
    kinds = {it for module in modules for it in vars(module).values() if isinstance(it, type)}
    declared = [kind for kind in kinds if "_json_paths" in vars(kind)]
    assert dplus.Problem in declared
    for kind in declared:
        assert list(described(kind).model_json_schema()["properties"]) == list(kind._json_paths)
