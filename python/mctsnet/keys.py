"""Keyword arguments as the command line's overrides."""

import math
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _core
from .errors import InputError
from .registry import name_of, register

_SEATS = ("a", "b", "beside")


class Configured:
    """What stands for a part of the config: an option of a group, and keys of that option."""

    choice: str | type
    keys: Mapping[str, Any]

    def section(self) -> dict[str, Any]:
        """As a dict would give it."""
        return {"name": self.choice, **self.keys}


def _text(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, numbers.Real) and math.isfinite(value):
        return str(value)
    if isinstance(value, _core.State):
        return _core.quoted(value.text)
    if isinstance(getattr(value, "group", None), str):
        raise InputError(f"give the class {type(value).__name__} itself, and not an instance")
    if isinstance(value, str | os.PathLike):
        return _core.quoted(os.fspath(value))
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{key}:{_text(each)}" for key, each in value.items()) + "}"
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return f"[{','.join(map(_text, value))}]"
    raise InputError(f"a config has no place for {value!r}")


def _group_at(path: str) -> str:
    first, *rest = path.split(".")
    if first == "baselines" and rest:
        return "/".join(["agent", *rest[1:]])
    return "/".join(["agent" if first in _SEATS else first, *rest])


def _overrides(path: str, value: object, groups: Mapping[str, object]) -> Iterator[str]:
    group = _group_at(path)
    if isinstance(value, Configured):
        value = value.section()
    if isinstance(value, type):
        value = name_of(register(value))
    if group in groups and isinstance(value, str):
        target = group if group == path.replace(".", "/") else f"{group}@{path}"
        yield f"{'+' if group == 'experiment' else ''}{target}={_text(value)}"
    elif isinstance(value, Mapping) and not _is_schedule(value):
        for key, inner in value.items():
            yield from _overrides(path if key == "name" else f"{path}.{key}", inner, groups)
    else:
        # These maps have no fixed keys.
        is_open = isinstance(value, Mapping) or ".extra_simulations." in path or ".grid." in path
        yield f"{'++' if is_open else ''}{path}={_text(value)}"


def _is_schedule(value: Mapping[str, object]) -> bool:
    """Such a map may replace a number."""
    return "start" in value and "end" in value


def overrides(**keys: object) -> list[str]:
    """A dict is a section, and its `name` chooses an option, as a bare text or a class does."""
    groups = dict(_core.groups())
    return [text for key, value in keys.items() for text in _overrides(key, value, groups)]
