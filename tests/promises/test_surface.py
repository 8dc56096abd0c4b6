"""The public surface. A line of surface.txt may be added, and never changed or removed."""

import dataclasses
import inspect
from pathlib import Path

import typer

from tests.conftest import ROOT
from veedor import facts
from veedor.events import Event
from veedor.settings import Settings
from veedor_app import api, cli
from veedor_dossier.content import Dossier

SNAPSHOT = Path(__file__).with_name("surface.txt")


def commands(command, path="veedor"):
    yield f"command {path}"
    for parameter in command.params:
        default = "required" if parameter.required else f"default {parameter.default}"
        yield f"command {path} {parameter.opts[0]} ({default})"
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{path} {name}")


def python(module):
    for name in module.__all__:
        thing, full = getattr(module, name), f"python {module.__name__}.{name}"
        yield full
        if dataclasses.is_dataclass(thing):
            yield from (f"{full}.{field.name}" for field in dataclasses.fields(thing))
        elif inspect.isfunction(thing):
            yield from parameters(full, thing)
        else:
            for method, function in vars(thing).items():
                if inspect.isfunction(function) and (method == "__init__" or method[0] != "_"):
                    yield from parameters(f"{full}.{method}", function)


def parameters(name, function):
    for at, each in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if each.kind is each.KEYWORD_ONLY else f"position {at}"
        default = "required" if each.default is each.empty else f"default {each.default!r}"
        yield f"{name}({each.name}: {place}, {default})"


def fields(name, model):
    """Each field's path in a model's JSON."""
    schema = model.model_json_schema()

    def walk(node, path, seen):
        if (reference := node.get("$ref")) and reference not in seen:
            yield from walk(schema["$defs"][reference.split("/")[-1]], path, {*seen, reference})
        for key, below in node.get("properties", {}).items():
            yield f"{path}.{key}"
            yield from walk(below, f"{path}.{key}", seen)
        for below in [*node.get("anyOf", []), *([node["items"]] if node.get("items") else [])]:
            yield from walk(below, path, seen)

    return walk(schema, name, set())


def surface():
    yield from commands(typer.main.get_command(cli.app))
    yield from python(api)
    yield from (f"setting VEEDOR_{name.upper()}" for name in Settings.model_fields)
    yield from fields("file dossier", Dossier)
    yield from fields("event", Event)
    for kind in facts.FACTS.values():
        yield f"event {kind.TYPE} version {kind.VERSION}"
        yield from fields(f"event {kind.TYPE} data", kind)


def test_the_surface_is_the_one_promised():
    promised, offered = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(promised - offered) == [], "these were promised to users"
    assert sorted(offered - promised) == [], "add these to surface.txt, and to the manual"


def test_the_manual_names_every_command_option_setting_and_function():
    manual = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    names = {
        word for line in surface() for word in line.split() if word.startswith(("--", "VEEDOR_"))
    }
    names |= {line[8:] for line in surface() if line.startswith("command") and "(" not in line}
    assert [name for name in sorted(names | set(api.__all__)) if name not in manual] == []
