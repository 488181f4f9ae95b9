"""Short ways to write a pack's entries."""

import json


def entry(section, id, **fields):
    lines = [f"{key} = {_toml(value)}" for key, value in {"name": id, **fields}.items()]
    return "\n".join([f"[{section}.{id}]", *lines, ""])


def npc(id, physique=6, mental=6, **fields):
    dice = {"physique": physique, "social": 6, "mental": mental}
    return entry("npcs", id, characteristics=dice, **fields)


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(it)}" for key, it in value.items()) + "}"
    return json.dumps(value)


TWO = npc("a") + npc("b")
