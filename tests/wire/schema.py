"""The committed schema, for tests that hold traffic against it."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/protocol.schema.json").read_text())


def validator(name, definitions=SCHEMA["$defs"]):
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": definitions})


@cache
def definitions_by_type(union):
    """The name of each member of `ServerMessage` or `ClientMessage`, by its `type` on the wire."""
    names = [each["$ref"].rpartition("/")[2] for each in SCHEMA["$defs"][union]["oneOf"]]
    return {SCHEMA["$defs"][name]["properties"]["type"]["enum"][0]: name for name in names}


def closed(node):
    """The schema without its room to grow: no other fields, and no values but those listed."""
    if isinstance(node, list):
        return [closed(each) for each in node]
    if not isinstance(node, dict):
        return node
    copy = {key: closed(value) for key, value in node.items()}
    if "properties" in node:
        copy["additionalProperties"] = False
    if "examples" in node:
        copy["enum"] = node["examples"]
    return copy


CLOSED = closed(SCHEMA["$defs"])


def undescribed(union, traffic):
    """Whatever in this traffic the schema forbids, or allows only as a later addition."""
    return [
        f"{message['type']} {error.json_path}: {error.message}"
        for message in traffic
        for error in validator(definitions_by_type(union)[message["type"]], CLOSED).iter_errors(
            message
        )
    ]
