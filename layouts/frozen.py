"""Frozen dataclasses that are quick to define.

`@dataclass(frozen=True)` compiles six methods for each class, which for the normal form's twenty
classes would be a large part of the command's start. Here all classes share one set of methods.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from typing import Any, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """A subclass is a dataclass, so `fields` and `replace` take it. Defaults must be constants."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Without a docstring, `dataclass` would take the time to make one.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(cls, init=False, repr=False, eq=False)

    def __init__(self, *by_place: object, **by_name: object) -> None:
        declared = self._declared()
        values = {each.name: each.default for each in declared}
        values.update(zip(list(values), by_place, strict=False), **by_name)
        is_complete = all(value is not MISSING for value in values.values())
        has_too_many = max(len(values), len(by_place) + len(by_name)) > len(declared)
        if not is_complete or has_too_many:
            raise TypeError(f"{type(self).__name__} takes {[each.name for each in declared]}.")
        vars(self).update(values)

    def _declared(self: Any) -> tuple[Any, ...]:
        return fields(self)

    def _values(self) -> tuple[object, ...]:
        return tuple([getattr(self, each.name) for each in self._declared()])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __repr__(self) -> str:
        shown = [f"{each.name}={getattr(self, each.name)!r}" for each in self._declared()]
        return f"{type(self).__name__}({', '.join(shown)})"
