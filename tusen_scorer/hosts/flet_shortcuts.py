"""Makes Flet's Python side quicker, and changes nothing that it sends.

A control has some sixty fields, of which a screen sets about four. Flet goes through all sixty to make it,
to add it and to remove it. `tests/hosts/test_flet_shortcuts.py` fails when Flet changes under a shortcut.
"""

import dataclasses
import weakref
from collections.abc import Callable
from functools import cache
from inspect import getattr_static
from types import SimpleNamespace
from typing import Any

import flet as ft
from flet.components.component import Component
from flet.controls import base_control, object_patch
from flet.controls.control_event import get_event_field_type
from flet.controls.id_counter import ControlId
from flet.controls.value_types import Prop
from flet.utils.validation import validate

_MOST_USED = (
    Component,
    ft.Column,
    ft.Container,
    ft.Row,
    ft.SafeArea,
    ft.Screenshot,
    ft.Semantics,
    ft.Stack,
    ft.Text,
)
_HOLDERS = (ft.BaseControl, list)
_PLAIN = (str, int, float)


@cache
def take_shortcuts() -> None:
    """Call it before the first page opens. It holds for the whole process."""
    for kind in _MOST_USED:
        kind.__init__ = _sparse_init(kind)  # type: ignore[method-assign]
    stand_in = SimpleNamespace(**vars(dataclasses) | {"fields": _fields_to_walk, "is_dataclass": _has_fields})
    vars(object_patch)["dataclasses"] = stand_in
    vars(object_patch)["DiffBuilder"] = _QuickDiff
    vars(base_control)["get_event_field_type"] = _event_type


def _sparse_init(kind: Any) -> Callable[..., None]:
    """A constructor that sets only the fields that it is given, and leaves any unusual call to Flet's own.

    Flet's also assigns to the class for every control, which makes Python forget all that it knows of it.
    """
    whole, fields = kind.__init__, [field for field in dataclasses.fields(kind) if field.init]
    positional = [field.name for field in fields if not field.kw_only]
    known = {field.name for field in fields}
    made = {
        field.name: field.default_factory
        for field in dataclasses.fields(kind)
        if callable(field.default_factory)
    }
    needed = {field.name for field in fields if field.default is dataclasses.MISSING} - made.keys()
    props = {name: getattr_static(kind, name, None) for name in known}
    defaults = {name: prop.default for name, prop in props.items() if isinstance(prop, Prop)}
    type_name = kind(**dict.fromkeys(needed))._c

    def init(self: Any, *first: Any, **given: Any) -> None:
        named = dict(zip(positional, first, strict=False), **given) if first else given
        if len(named) != len(first) + len(given) or not needed <= named.keys() <= known:
            whole(self, *first, **given)
            return
        held = vars(self)
        for name, make in made.items():
            held[name] = make()
        values = held["_values"]
        for name, value in named.items():
            if name not in defaults:
                held[name] = value
            elif value != defaults[name]:
                values[name] = value
        held["_c"], held["_i"] = type_name, next(ControlId._counter)
        self.init()

    return init


class _QuickDiff(object_patch.DiffBuilder):
    """Goes straight through the usual case: a redrawn control in the place of one of its own kind."""

    def _compare_dataclasses(self, parent: Any, path: list[Any], src: Any, dst: Any, frozen: bool) -> None:
        if not frozen or src is dst or type(dst) not in _MOST_USED or parent is None or parent.is_isolated():
            super()._compare_dataclasses(parent, path, src, dst, frozen)
            return
        dst._migrate_state(src)
        dst._parent, dst._initialized, dst._frozen = weakref.ref(parent), True, True
        self._removed_dataclasses[src._i], self._added_dataclasses[dst._i] = src, dst
        if type(dst) is Component:
            dst._before_update_safe()
            self._compare_field(dst, path, "_b", src._b, dst._b)
        elif "controls" in dst._structural_fields:
            self._compare_field(dst, path, "controls", src.controls, dst.controls)
        if src._internals != dst._internals:
            self._compare_values(dst, path, "_internals", src._internals, dst._internals, True)
        olds, news = src._values, dst._values
        for name in olds | news:
            old = olds[name] if name in olds else getattr(src, name)
            new = news[name] if name in news else getattr(dst, name)
            if name in dst._event_fields:
                old, new = old is not None, new is not None
            if old is new:
                continue
            if isinstance(new, _HOLDERS):
                self._compare_field(dst, path, name, old, new)
            elif old != new:
                validate(dst, suppress_repeated_errors=True)
                self._compare_values(dst, path, name, old, new, True)

    def _configure_dataclass(self, item: Any, parent: Any, frozen: bool, only_redrawn: bool = False) -> Any:
        if only_redrawn and type(item) in _MOST_USED and "_frozen" in vars(item):
            return (item,)
        return super()._configure_dataclass(item, parent, frozen, only_redrawn)

    def _compare_field(self, parent: Any, path: list[Any], name: str, old: Any, new: Any) -> None:
        if old is new:
            return
        if _alike(old, new):
            self._compare_dataclasses(parent, [*path, name], old, new, True)
        elif type(old) is type(new) is list and len(old) == len(new) and all(map(_alike, old, new)):
            for index, pair in enumerate(zip(old, new, strict=True)):
                self._compare_dataclasses(parent, [*path, name, index], *pair, True)
        else:
            self._compare_values(parent, path, name, old, new, True)


def _alike(old: Any, new: Any) -> bool:
    """Whether Flet would patch the old control into the new, and not replace it."""
    if type(old) is not type(new) or not isinstance(new, ft.BaseControl) or old.key != new.key:
        return False
    return not isinstance(new, Component) or old.fn is new.fn


def _fields_to_walk(item: Any) -> Any:
    """The fields that may hold a control. What a component has drawn is frozen, so no other can change."""
    held = vars(item)
    if "_frozen" not in held or "_values" not in held:
        return dataclasses.fields(item)
    names = [name for name, value in held["_values"].items() if not isinstance(value, _PLAIN)]
    return [item.__dataclass_fields__[name] for name in (*names, *item._structural_fields)]


def _has_fields(item: Any) -> bool:
    return hasattr(item, "__dataclass_fields__")


_event_types: dict[tuple[type, str], Any] = {}


def _event_type(control: ft.BaseControl, field: str) -> Any:
    """Flet works this out from the annotations of all the control's classes, anew at each tap."""
    if (key := (type(control), field)) not in _event_types:
        _event_types[key] = get_event_field_type(control, field)
    return _event_types[key]
