"""Writes the browser client's message types, from the protocol's own. See docs/extending.md."""

import json
import subprocess
import sys
from functools import reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from types import ModuleType

import msgspec

from parlour_protocol import description, events, replies, requests
from parlour_protocol.games import NAMES

HERE = Path(__file__).parent
FOLDER = HERE.parent / "client/parlour_web/types"


def write(namespace: str, union: str, base: type, *modules: ModuleType) -> None:
    """Every struct of those modules, and under the name `union` all that have a tag."""
    found = (each for module in modules for each in vars(module).values())
    structs = {s.__name__: s for s in found if isinstance(s, msgspec.StructMeta)}
    own = tuple(module.__name__ for module in modules)
    structs = {name: each for name, each in structs.items() if each.__module__.startswith(own)}
    tagged = [s for s in structs.values() if issubclass(s, base) and not s.__subclasses__()]
    kinds = [reduce(or_, tagged), *(s for s in structs.values() if not issubclass(s, base))]
    (root, *_), parts = msgspec.json.schema_components(kinds, ref_template="#/$defs/{name}")
    for name, part in parts.items():
        part["additionalProperties"] = False
        if name in structs and not structs[name].__struct_config__.omit_defaults:
            part["required"] = list(part["properties"])
    flags = "--unreachableDefinitions", "--no-unknownAny"
    banner = f"// Written by .ci/message_types.py.\nexport as namespace {namespace};"
    command = HERE / "node_modules/.bin/json2ts", *flags, "--ignoreMinAndMaxItems"
    schema = {"title": union, "anyOf": root.get("anyOf", [root]), "$defs": parts}
    text = subprocess.check_output(
        [*command, "--bannerComment", banner], input=json.dumps(schema).encode()
    )
    (FOLDER / f"{namespace.lower()}.d.ts").write_bytes(text)


if not (HERE / "node_modules").exists():
    sys.exit(f"This needs Node's packages. Run `npm install` in {HERE}.")
write("Ask", "Request", requests.Request, requests)
write("Reply", "Message", replies.Reply, replies, description)
write("RoomEvents", "Event", events.Event, events)
for game in NAMES:
    write(game.title(), "Event", events.Event, import_module(f"parlour_protocol.games.{game}"))
