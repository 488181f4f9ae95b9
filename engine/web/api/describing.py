"""From the type of an answer to the pydantic model that describes its JSON in /openapi.json."""

import inspect
import typing
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, ClassVar, Literal, NotRequired, Union, get_args, get_origin

from pydantic import Field, create_model

from dplus.base.i18n import Text
from dplus.base.json_data import json_paths

# Any other is named after its class, less "Json".
_COMPONENTS = {"Modifier": "Part"}


@cache
def described(hint: Any) -> Any:
    """The type of what `as_json` makes of that type. A text in `Annotated` describes a key."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return Annotated[described(inner[0]), Field(description=inner[1])]
    if origin in (ClassVar, NotRequired):
        return described(inner[0])
    if origin in (Union, UnionType):
        return reduce(or_, map(described, inner))
    if origin:
        return hint if origin is Literal else origin[tuple(map(described, inner))]
    if hint in get_args(Text):
        return str
    if typing.is_typeddict(hint):
        return _model(hint, typing.get_type_hints(hint, include_extras=True))
    paths = json_paths(hint).items()
    keys = {key: reduce(_attribute_type, path.split("."), hint) for key, path in paths}
    return _model(hint, keys) if keys else hint


def _attribute_type(kind: Any, name: str) -> Any:
    member = getattr(kind, name, None)
    owner, key = (member.fget, "return") if isinstance(member, property) else (kind, name)
    return typing.get_type_hints(owner, include_extras=True)[key]


def _model(kind: type, keys: dict[str, Any]) -> Any:
    optional = getattr(kind, "__optional_keys__", ())
    # Unlike a default, a factory makes a key optional and shows no value.
    fields: dict[str, Any] = {
        key: (described(hint), Field(default_factory=dict) if key in optional else ...)
        for key, hint in keys.items()
    }
    name, doc = kind.__name__, inspect.cleandoc(kind.__doc__ or "").partition("\n\n")[0]
    # A record with no docstring is given its own signature for one.
    doc = "" if doc.startswith(f"{name}(") else doc
    return create_model(_COMPONENTS.get(name, name.removesuffix("Json")), __doc__=doc, **fields)
