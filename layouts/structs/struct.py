"""The base class of every request, result and section of a rule file."""

import json
from collections.abc import Callable, Mapping, Set
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform, get_origin

from winnable.layouts.structs.fields import REQUIRED, Field
from winnable.layouts.structs.plain_input import NotPlainError, read_fields
from winnable.layouts.text.write_json import json_text

if TYPE_CHECKING:
    from pydantic import BaseModel


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Struct:
    """A frozen record whose fields are declared as those of a pydantic model are.

    The methods named `model_…` do what pydantic's do. The constructor differs: it trusts the
    values, and checks only that the number of fields is right.
    """

    model_fields: ClassVar[dict[str, Field]] = {}
    required_names: ClassVar[frozenset[str]] = frozenset()
    #: Settings of pydantic's, for the derived model. They add to those of the base classes.
    settings: ClassVar[dict[str, object]] = {}
    _defaults: ClassVar[dict[str, object]] = {}
    _factories: ClassVar[dict[str, Callable[[], object]]] = {}
    _floats: ClassVar[list[str]] = []

    def __init_subclass__(cls) -> None:
        if cls.__init__ is not Struct.__init__:
            return  # It is a derived model, and pydantic collects the fields of those.
        fields: dict[str, Field] = {}
        for base in reversed(cls.__bases__):
            fields |= getattr(base, "model_fields", {})
        for name, annotation in cls.__annotations__.items():
            if ClassVar in (annotation, get_origin(annotation)):
                continue
            declared = vars(cls).get(name, REQUIRED)
            if declared is not REQUIRED:
                delattr(cls, name)
            fields[name] = declared if isinstance(declared, Field) else Field(declared)
            fields[name].set_type(annotation)
        cls.model_fields = fields
        cls.required_names = frozenset(name for name, each in fields.items() if each.is_required)
        cls._defaults = {
            name: each.default for name, each in fields.items() if each.default is not REQUIRED
        }
        cls._factories = {
            name: each.default_factory for name, each in fields.items() if each.default_factory
        }
        cls._floats = [name for name, each in fields.items() if each.is_float]

    def __init__(self, **given: Any) -> None:
        values: dict[str, Any] = self._defaults | given
        for name, factory in self._factories.items():
            if name not in given:
                values[name] = factory()
        if len(values) != len(self.model_fields):
            faulty = sorted(values.keys() ^ self.model_fields.keys())
            raise TypeError(
                f"These fields of {type(self).__name__} are missing or unknown: {faulty}"
            )
        for name in self._floats:
            if type(given.get(name)) is int:  # JSON must show it as a float
                values[name] = float(given[name])
        values["_given"] = given
        object.__setattr__(self, "__dict__", values)

    @classmethod
    def model_validate(cls, data: object) -> Self:
        """The struct that the data holds. Raises pydantic's `ValidationError` if there is none."""
        try:
            return cls(**read_fields(cls, data))
        except NotPlainError:
            from winnable.layouts.structs.models import validate  # slow to import

            return validate(cls, data)

    @property
    def model_fields_set(self) -> Set[str]:
        """The fields that were given, and not left to their defaults."""
        given: dict[str, object] = vars(self)["_given"]
        return given.keys()

    def model_copy(self, *, update: Mapping[str, Any]) -> Self:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **update, _given={**vars(self)["_given"], **update})
        return copy

    def model_dump(
        self,
        *,
        include: set[str] | None = None,
        exclude: set[str] | None = None,
        exclude_defaults: bool = False,
    ) -> dict[str, Any]:
        data = {}
        for name, field in self.model_fields.items():
            value = getattr(self, name)
            if (include is not None and name not in include) or (exclude and name in exclude):
                continue
            if value is None and field.omits_none:
                continue
            if exclude_defaults and value == field.default:
                continue
            if value is not None and field.codec and field.codec.write:
                data[name] = field.codec.write(value)
            else:
                data[name] = _dumped(value, exclude_defaults)
        return data

    def model_dump_json(self, *, exclude: set[str] | None = None) -> str:
        members, values = {}, vars(self)
        for name, field in self.model_fields.items():
            value = values[name]
            if value is not None:
                members[name] = field.prepare_for_json(value) if field.prepare_for_json else value
            elif not field.omits_none:
                members[name] = None
        for name in exclude or ():
            members.pop(name, None)
        return json_text(members)

    def to_json(self) -> dict[str, Any]:
        """The JSON form, as the command line and the service give it."""
        data: dict[str, Any] = json.loads(self.model_dump_json())
        return data

    @classmethod
    def pydantic_model(cls) -> "type[BaseModel]":
        """The pydantic model with the same fields. It is a subclass, and is made on first use."""
        from winnable.layouts.structs.models import model_of  # slow to import

        return model_of(cls)

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, handler: Any) -> Any:
        """Lets a struct be a field of any pydantic model."""
        from winnable.layouts.structs.models import schema_as_field  # slow to import

        return schema_as_field(cls, handler)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            getattr(self, name) == getattr(other, name) for name in self.model_fields
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.model_fields)
        return f"{type(self).__name__}({fields})"


def _dumped(value: object, exclude_defaults: bool) -> object:
    """The value, with a dictionary for each struct in it."""
    if isinstance(value, Struct):
        return value.model_dump(exclude_defaults=exclude_defaults)
    if isinstance(value, dict):
        return {key: _dumped(item, exclude_defaults) for key, item in value.items()}
    if isinstance(value, list):
        return [_dumped(item, exclude_defaults) for item in value]
    if isinstance(value, tuple):
        return tuple([_dumped(item, exclude_defaults) for item in value])
    return value
