_MAX_SAFE_INTEGER = 2**53 - 1
_MAX_PROBLEMS = 100
_MAX_CHOICES_SHOWN = 60
_JSON_TYPES = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
    type(None): "null",
}

_Path = tuple[Any, ...]
_Problem = tuple[_Path, str]


class _ValueType:
    """What an annotation says of a value, for the walks that read arguments and answers."""

    def __init__(self, annotation: Any) -> None:
        self.is_nullable = type(None) in typing.get_args(annotation)
        inner = typing.get_args(annotation)[0] if self.is_nullable else annotation
        self.base, *self.marks = typing.get_args(inner) if typing.get_origin(inner) is Annotated else (inner,)
        self.check = next((mark for mark in self.marks if isinstance(mark, _Check)), None)
        self.is_scalar = self.check is not None and self.check.is_scalar
        origin = None if self.is_scalar else typing.get_origin(self.base)
        self.item = _ValueType(typing.get_args(self.base)[0]) if origin is list else None
        self.declaration = self.base if type(self.base) is type and issubclass(self.base, _Declaration) else None
        self.is_typename = origin is Literal
        self.names = typing.get_args(self.base) if self.is_typename else ()
        if isinstance(self.base, enum.EnumMeta) and not self.is_scalar:
            self.names = tuple(member.value for member in typing.cast(Any, self.base))

    @functools.cached_property
    def json_type(self) -> Any:
        if self.check and self.is_scalar:
            return self.check.json_schema.get("type")
        return "array" if self.item else "object" if self.declaration else _JSON_TYPES.get(self.base, "string")

    def spells_null(self, value: Any) -> bool:
        """Whether it is the text "null", where the type takes no text. No enum has such a value."""
        if not isinstance(value, str) or value.strip() != "null":
            return False
        if self.check and self.is_scalar:
            return not _may_take(self.check.json_schema, "string")
        return bool(self.names) or self.json_type != "string"

    def is_text_scalar(self) -> bool:
        """Whether it is a custom scalar that takes text, and no number."""
        schema = self.check.json_schema if self.check and self.is_scalar else {}
        return _may_take(schema, "string") and not _may_take(schema, "number")

    def problem(self, value: Any) -> str | None:
        """It does not look into a list or an object."""
        if self.check:
            try:
                self.check.check(value)
            except ValueError as error:
                return str(error)
        elif self.names and value not in self.names:
            return f"expected one of {_choices(self.names)}"
        elif _json_type(value) != self.json_type:
            return f"expected {self.json_type}, received {_json_type(value)}"
        return None


@functools.cache
def _type_of(field: _Field) -> _ValueType:
    return _ValueType(field.type)


def _may_take(schema: Any, json_type: str | None) -> bool:
    """False only if no value of this kind of JSON fits."""
    if not isinstance(schema, dict):
        return True
    types = schema.get("type", json_type)
    named = ["number" if it == "integer" else it for it in (types if isinstance(types, list) else [types])]
    values = [schema["const"]] if "const" in schema else schema.get("enum")
    return (
        json_type in named
        and (values is None or json_type in map(_json_type, values))
        and all(any(_may_take(it, json_type) for it in schema.get(key, [True])) for key in ("anyOf", "oneOf"))
        and all(_may_take(it, json_type) for it in schema.get("allOf", []))
    )


def _json_type(value: Any) -> str | None:
    return next((name for kind, name in _JSON_TYPES.items() if isinstance(value, kind)), None)


def _choices(values: Sequence[str]) -> str:
    rest = len(values) - _MAX_CHOICES_SHOWN
    return ", ".join(_compact(it[:100]) for it in values[:_MAX_CHOICES_SHOWN]) + f" and {rest} more" * (rest > 0)


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def _map_leaves(change: Callable[[Any], Any], value: Any) -> Any:
    """A copy, with each key and each value that holds no other changed."""
    if isinstance(value, dict):
        return {change(key): _map_leaves(change, inner) for key, inner in value.items()}
    return [_map_leaves(change, item) for item in value] if isinstance(value, list) else change(value)


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) <= sys.float_info.max


def _is_whole(value: Any) -> bool:
    return _is_number(value) and value % 1 == 0


def _loses_digits(literal: str) -> bool:
    """Whether a double would change this JSON number. Every integer past 2^53 counts, so that a field has one type."""
    number = float(literal)
    is_long = abs(number) > _MAX_SAFE_INTEGER and "e" not in literal.lower()
    return is_long or _significant_digits(literal) != _significant_digits(repr(number))


def _significant_digits(literal: str) -> str:
    return re.sub(r"[eE].*|[-.]", "", literal).strip("0")


def _parse_json(text: str, **hooks: Any) -> Any:
    """Unlike `json.loads`, it takes no NaN or Infinity."""
    return json.loads(text, parse_constant=int, **hooks)
