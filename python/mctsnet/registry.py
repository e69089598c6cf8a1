"""Python classes as options of the config, each with a YAML file as a C++ one has."""

import functools
import inspect
import json
import re
import tempfile
from pathlib import Path
from types import CodeType
from typing import Any

from . import _core
from .errors import InputError

# The arguments that come before the keys.
_LEADING = {"game": 0, "trainer/estimator": 0, "agent/embedding": 3}
_classes: dict[tuple[str, str], type] = {}


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="mctsnet-")


def config_folder() -> Path:
    return Path(_scratch().name)


def name_of(kind: type) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", kind.__name__).lower()


def _fits_config(default: object) -> bool:
    """Any other, such as a function or infinity, stays the constructor's own."""
    try:
        json.dumps(default, allow_nan=False)
    except (TypeError, ValueError):
        return False
    return True


def register[Kind: type](kind: Kind) -> Kind:
    """Lets configs and model files name the class, as `my_rule` if it is `MyRule`.

    Passing a class anywhere does this too. A later class of the same name takes its place.
    """
    group, name = getattr(kind, "group", None), name_of(kind)
    if group is None:
        raise InputError(f"{kind.__name__} derives from neither Rules nor one of the parts")
    if (group, name) not in _classes:
        if name in dict(_core.groups())[group]:
            raise InputError(f"{group} has a built-in '{name}'; give the class another name")
        _core.add_class(group, name)
    _classes[group, name] = kind

    keys: dict[str, Any] = {"name": name}
    for key in list(inspect.signature(kind).parameters.values())[_LEADING.get(group, 1) :]:
        default = "???" if key.default is key.empty else key.default
        if key.kind not in (key.VAR_POSITIONAL, key.VAR_KEYWORD) and _fits_config(default):
            keys.setdefault(key.name, default)
    file = config_folder() / group / f"{name}.yaml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(keys, ensure_ascii=False), encoding="utf-8")
    return kind


def make(group: str, keys: dict[str, Any], *leading: object) -> object:
    name = keys.pop("name")
    if unset := [key for key, value in keys.items() if value == "???"]:
        raise InputError(f"{name} needs a value for '{unset[0]}'")
    for key in inspect.signature(_classes[group, name]).parameters.values():
        if isinstance(key.default, tuple) and isinstance(keys.get(key.name), list):
            keys[key.name] = tuple(keys[key.name])
    return _classes[group, name](*leading, **keys)


def _instructions(code: CodeType) -> str:
    constants = [
        _instructions(it) if isinstance(it, CodeType) else repr(it) for it in code.co_consts
    ]
    return f"{code.co_code.hex()} {code.co_names} {constants}"


def code_of(rules: object) -> str:
    """Changes when a method of its class is edited."""
    methods = inspect.getmembers(type(rules), inspect.isfunction)
    return " ".join(_instructions(method.__code__) for _, method in methods)
