"""The Python names that are promised to stay, each with how it is called."""

import inspect
import pkgutil
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import tablebox_game
from tablebox_game.table import Table

SUBPACKAGES = (
    *(f"tablebox_game.{name}" for name in ("calypso", "fleet", "packs", "simulate", "table")),
    "tablebox_device.paper",
)


def public(names):
    return sorted(name for name in names if not name.startswith("_"))


def parameters(thing):
    """Such as ["seat", "by=", "*running="]: a star marks keyword-only, and "=" a default."""
    try:
        listed = inspect.signature(thing).parameters.values() if callable(thing) else ()
    except ValueError:  # it takes whatever a built-in base does
        return []
    marks = {"KEYWORD_ONLY": "*{}", "VAR_POSITIONAL": "{}...=", "VAR_KEYWORD": "*{}...="}
    return [
        marks.get(one.kind.name, "{}").format(one.name) + "=" * (one.default is not one.empty)
        for one in listed
    ]


def members(name, thing):
    yield name, parameters(thing)
    if isinstance(thing, type):
        ours = [base for base in thing.__mro__ if base.__module__.startswith("tablebox")]
        for member in public(
            {each for base in ours for each in (*vars(base), *inspect.get_annotations(base))}
        ):
            yield f"{name}.{member}", parameters(getattr(thing, member, None))


def surface():
    found = {}
    for module in pkgutil.iter_modules(tablebox_game.__path__, "tablebox_game."):
        if not module.ispkg:
            names = vars(import_module(module.name))
            for name in public(names):
                found.update(members(f"{module.name}.{name}", names[name]))
    for package in map(import_module, SUBPACKAGES):
        for name in package.__all__:
            found.update(members(f"{package.__name__}.{name}", getattr(package, name)))
    with TemporaryDirectory() as folder:
        table = Table(Path(folder))
        for part in ("scene", "shelf", "archive"):
            held, name = getattr(table, part), f"tablebox_game.table.Table.{part}"
            found[name] = []
            found |= {f"{name}.{member}": parameters(getattr(held, member)) for member in public(dir(held))}
        table.close()
    return found
