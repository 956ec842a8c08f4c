def _levels(value: Any, limit: int) -> Iterator[list[Any]]:
    """The value, then what it holds, and so on."""
    level = [value]
    for _ in range(limit + 1):
        yield level
        holders = {id(it): it for it in level if isinstance(it, (dict, list))}.values()
        if not holders:
            return
        level = [inner for it in holders for inner in (it.values() if isinstance(it, dict) else it)]
    raise ValueError(f"the value nests deeper than the limit of {limit} levels")


def _plain_schema(check: Callable[[Any], Any]) -> Any:
    return {"type": "function-plain", "function": {"type": "no-info", "function": check}}


def _camel_case(attribute: str) -> str:
    """The GraphQL name of a field that states no alias."""
    first, *rest = attribute.split("_")
    return first + "".join(word.capitalize() for word in rest)


def _resolved(annotation: Any) -> Any:
    """A name is quoted where its class comes later, or where an attribute could hide it."""
    if isinstance(name := getattr(annotation, "__forward_arg__", annotation), str):
        return _declarations[name]
    arguments = typing.get_args(annotation)
    if typing.get_origin(annotation) is list:
        return typing.cast(Any, list)[_resolved(arguments[0])]
    if typing.get_origin(annotation) is Annotated:
        resolved = (_resolved(arguments[0]), *arguments[1:])
        return typing.cast(Any, Annotated)[resolved]
    return _resolved(arguments[0]) | None if type(None) in arguments else annotation


class _Field:
    """A field as its class statement declares it."""

    def __init__(self, attribute: str, annotation: Any, required: bool) -> None:
        self.attribute = attribute
        self.required = required
        if alias := getattr(getattr(annotation, "__metadata__", [None])[-1], "alias", None):
            rest = typing.get_args(annotation)[:-1]
            annotation = typing.cast(Any, Annotated)[rest] if len(rest) > 1 else rest[0]
        self.key: str = alias or _camel_case(attribute)
        self.type = _resolved(annotation)
        self.annotation = typing.cast(Any, Annotated)[self.type, pydantic.Field(alias=alias)] if alias else self.type

    @functools.cached_property
    def parts(self) -> list[Any]:
        """The type and all that it is made of."""
        found = [self.type]
        for part in found:
            found += typing.get_args(part)
        return found


def _json_schema_of(declaration: type, handler: Any) -> Any:
    if declaration in _branches:
        return {"anyOf": [_json_schema_of(branch, handler) for branch in _branches[declaration]]}
    model_schema: Any = _model(declaration).__pydantic_core_schema__
    reference = {"type": "definition-ref", "schema_ref": model_schema["ref"]}
    begun = vars(handler.generate_json_schema).setdefault("_begun_models", set())
    if declaration in begun:
        # Pydantic would follow a bare reference, and this definition may not be finished.
        return {"anyOf": [handler(reference)]}
    begun.add(declaration)
    return handler({"type": "definitions", "schema": reference, "definitions": [model_schema]})


@functools.cache
def _own_fields(declaration: type) -> list[_Field]:
    annotations = _annotations.get(declaration, {})
    return [_Field(name, annotation, name not in vars(declaration)) for name, annotation in annotations.items()]


@functools.cache
def _fields(declaration: type) -> dict[str, _Field]:
    return {field.key: field for owner in reversed(declaration.__mro__) for field in _own_fields(owner)}


if TYPE_CHECKING:
    _ModelType: Any
    _BaseModel = pydantic.BaseModel
else:

    class _ModelType(type(pydantic.BaseModel)):
        def __call__(cls, /, **values):
            """A call takes attribute names, which validation must not: in JSON they are other keys."""
            keys = {name: field.alias for name, field in cls.model_fields.items()}
            return cls.model_validate({keys.get(name) or name: value for name, value in values.items()})

    class _BaseModel(pydantic.BaseModel, metaclass=_ModelType):
        model_config = pydantic.ConfigDict(defer_build=True)


def _without_defaults(schema: dict[str, Any]) -> None:
    """An omitted key reads as None, but is not null, which it may not even take."""
    for field in schema.get("properties", {}).values():
        field.pop("default", None)


class _Model(_BaseModel):
    model_config = pydantic.ConfigDict(
        strict=True, alias_generator=_camel_case, protected_namespaces=(), json_schema_extra=_without_defaults
    )


_MAX_ARGUMENT_DEPTH = 128
_is_in_input = contextvars.ContextVar("is_in_input", default=False)


class _InputModel(_Model):
    model_config = pydantic.ConfigDict(extra="forbid")

    @pydantic.model_validator(mode="wrap")
    @classmethod
    def _limit_depth(cls, value: Any, handler: Callable[[Any], Any]) -> Any:
        if not _is_in_input.get():
            list(_levels(value, _MAX_ARGUMENT_DEPTH))
        token = _is_in_input.set(True)
        try:
            return handler(value)
        finally:
            _is_in_input.reset(token)


class _ResultModel(_Model):
    model_config = pydantic.ConfigDict(extra="allow")

    @pydantic.model_validator(mode="wrap")
    @classmethod
    def _read_object(cls, value: Any, handler: Callable[[Any], Any]) -> Any:
        if not isinstance(value, dict):
            return handler(value)
        if reader := _readers.get(_declaration_of.get(cls)):
            return reader(value, lambda fields: cls._read_fields(fields, handler))
        return cls._read_fields(value, handler)

    @classmethod
    def _read_fields(cls, value: dict[str, Any], handler: Callable[[Any], Any]) -> Any:
        model = handler(value)
        # Pydantic counts a field as set when an added key has its attribute's name.
        for name in model.model_extra:
            if name in cls.model_fields and cls.model_fields[name].alias not in value:
                model.model_fields_set.discard(name)
        return model


_declarations: dict[str, Any] = {}
_models: dict[type, Any] = {_Input: _InputModel, _Result: _ResultModel}
_declaration_of: dict[type, Any] = {}
_annotations: dict[type, dict[str, Any]] = {}
# By declaration: what reads a result's object, given a reader of its fields, and the classes that it may give.
_readers: dict[Any, Callable[[dict[str, Any], Callable[[Any], Any]], Any]] = {}
_branches: dict[Any, Sequence[Any]] = {}
# By declaration: the key whose `__typename` picks the branch.
_discriminators: dict[Any, str | None] = {}
# Each gives more for the namespace of a declaration's model.
_extensions: list[Callable[[type], dict[str, Any]]] = []
_creating = threading.RLock()


def _model(declaration: type) -> type[pydantic.BaseModel]:
    if declaration not in _models:
        with _creating:
            if declaration not in _models:
                _models[declaration] = _create_model(declaration)
    return typing.cast("type[pydantic.BaseModel]", _models[declaration])


def _create_model(declaration: type) -> Any:
    # Inherited fields are given again, since Pydantic does not follow the method resolution order for them.
    fields = _fields(declaration).values()
    namespace: dict[str, Any] = {
        "__module__": __name__,
        "__qualname__": declaration.__name__,
        "__doc__": declaration.__doc__,
        "__annotations__": {field.attribute: field.annotation for field in fields},
        "model_config": pydantic.ConfigDict(defer_build=False),
        **{field.attribute: None for field in fields if not field.required},
    }
    for extension in _extensions:
        namespace |= extension(declaration)
    model = _ModelType(declaration.__name__, tuple(map(_model, declaration.__bases__)), namespace)
    _declaration_of[model] = declaration
    return model


def _defer_models(module: dict[str, Any]) -> None:
    """Takes the declarations out of the module, which then gives the model for each name when it is asked."""
    _declarations.update(module)
    declared = {value for value in module.values() if isinstance(value, type) and issubclass(value, _Declaration)}
    declared -= {_Declaration, *_models}
    _annotations.update({declaration: declaration.__annotations__ for declaration in declared})
    names = {declaration.__name__ for declaration in declared}
    for name in names:
        del module[name]

    def get(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return module.setdefault(name, _model(_declarations[name]))

    module.update(__getattr__=get, __dir__=lambda: sorted(names | set(module)))
    module["__all__"] = [it for it in _declarations if it in names or not (it.startswith("_") or it in _imported)]
