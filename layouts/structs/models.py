"""The pydantic model that is derived from each struct, and the ways between the two."""

import operator
import types
import typing
from collections.abc import Callable, Iterator
from functools import cache, reduce
from threading import RLock
from typing import Annotated, Any, ClassVar, TypeVar, Union, get_args, get_origin

import pydantic
import typing_extensions
from pydantic_core import CoreSchema, core_schema

from winnable.layouts.structs.fields import REQUIRED, Codec, Field, JsonValue, Prepared, Within
from winnable.layouts.structs.struct import Struct

StructT = TypeVar("StructT", bound=Struct)

_models: "dict[type[Struct], type[DerivedModel]]" = {}
#: Two threads must not each derive a model of the same struct.
_deriving = RLock()


class DerivedModel(pydantic.BaseModel):
    """A derived model is a subclass of its struct too, and so has the struct's own methods."""

    # Schemas are built on first use, since most programs need only a few.
    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", defer_build=True)

    struct: ClassVar[type[Struct]]

    def to_json(self) -> dict[str, Any]:
        """The JSON form, as the command line and the service give it."""
        return self.model_dump(mode="json")

    def __reduce_ex__(self, protocol: typing.SupportsIndex) -> str | tuple[Any, ...]:
        """Pickles the model by way of its struct, since no module has the derived class by name."""
        if type(self) is not model_of(self.struct):  # a user's subclass
            return super().__reduce_ex__(protocol)
        return _blank_model, (self.struct,), self.__getstate__()


def model_of(struct: type[Struct]) -> type[DerivedModel]:
    if issubclass(struct, DerivedModel):
        return struct
    with _deriving:
        if struct not in _models:
            _models[struct] = _derive(struct)
        return _models[struct]


def as_model(value: Any) -> Any:
    """The value, with a derived model for each struct in it. Nothing is checked again."""
    if not isinstance(value, Struct) or isinstance(value, DerivedModel):
        return value
    values = dict(vars(value))
    for name, field in value.model_fields.items():
        if field.struct:
            values[name] = _converted(values[name], as_model)
    return model_of(type(value)).model_construct(set(value.model_fields_set), **values)


def validate(struct: type[StructT], data: object) -> StructT:
    """The struct that pydantic reads from the data. Raises `ValidationError`."""
    validated: StructT = _as_struct(model_of(struct).model_validate(data))
    return validated


def schema_as_field(struct: type[Struct], handler: pydantic.GetCoreSchemaHandler) -> CoreSchema:
    """In an ordinary model, a field of a struct's type takes the struct or its derived model."""
    schema = handler.generate_schema(model_of(struct))
    writer = core_schema.plain_serializer_function_ser_schema(as_model, return_schema=schema)
    return core_schema.no_info_before_validator_function(as_model, schema, serialization=writer)


def _as_struct(value: Any) -> Any:
    if not isinstance(value, DerivedModel):
        return value
    given = {name: getattr(value, name) for name in value.model_fields_set}
    for name in given:
        if value.struct.model_fields[name].struct:
            given[name] = _converted(given[name], _as_struct)
    return value.struct(**given)


def _converted(value: object, convert: Callable[[Any], object]) -> object:
    """Converts a field's value, or each of its items."""
    if isinstance(value, dict):
        return {key: convert(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(convert, value))
    return convert(value)


def _blank_model(struct: type[Struct]) -> DerivedModel:
    return object.__new__(model_of(struct))


def _derive(struct: type[Struct]) -> type[DerivedModel]:
    parents = [base for base in struct.__bases__ if base is not Struct and issubclass(base, Struct)]
    own_fields = {
        name: field for name, field in struct.model_fields.items() if name in struct.__annotations__
    }
    namespace = {
        "__module__": struct.__module__,
        "__doc__": struct.__doc__,
        "__annotations__": {
            name: _translated(each.annotation) for name, each in own_fields.items()
        },
        "model_config": struct.settings,
        "struct": struct,
        **{name: _pydantic_field(each) for name, each in own_fields.items()},
    }
    # A method is looked for in pydantic first, and then in the struct and its parents, in order.
    bases = (*(map(model_of, parents) if parents else [DerivedModel]), struct)
    return types.new_class(struct.__name__, bases, exec_body=lambda body: body.update(namespace))


def _pydantic_field(field: Field) -> object:
    keywords: dict[str, Any] = {"description": field.description}
    if field.default_factory:
        keywords["default_factory"] = field.default_factory
    elif field.default is not REQUIRED:
        keywords["default"] = as_model(field.default)
    if field.omits_none:
        keywords["exclude_if"] = lambda value: value is None
    return pydantic.Field(**keywords)


def _translated(annotation: Any) -> Any:
    """The type, with pydantic's own markers, and with a derived model for each struct."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is JsonValue:
        return pydantic.JsonValue
    if origin is Annotated:
        inner, *markers = arguments
        translated = [each for marker in markers for each in _translated_marker(marker)]
        return Annotated[_translated(inner), *translated]
    if origin in (Union, types.UnionType):
        return reduce(operator.or_, map(_translated, arguments))
    if origin in (dict, list, tuple):
        return origin[*map(_translated, arguments)]
    if typing.is_typeddict(annotation):
        return _backported(annotation)
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return model_of(annotation)
    return annotation


def _translated_marker(marker: object) -> Iterator[object]:
    match marker:
        case Within():
            yield pydantic.Field(**marker.limits)
        case Prepared():
            yield pydantic.BeforeValidator(marker.prepare)
        case Codec():
            input_type = _translated(marker.input_type)
            yield pydantic.PlainValidator(marker.read, json_schema_input_type=input_type)
            if marker.write:
                output_type = _translated(marker.output_type)
                yield pydantic.PlainSerializer(marker.write, return_type=output_type)
        case _:
            raise TypeError(f"A struct's field cannot be marked with {marker!r}.")


@cache
def _backported(typed_dict: Any) -> object:
    """Before Python 3.12, pydantic takes only the `TypedDict` of `typing_extensions`."""
    make: Any = typing_extensions.TypedDict
    return make(typed_dict.__name__, typed_dict.__annotations__, total=typed_dict.__total__)
