_MAX_ARGUMENT_DEPTH = 128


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


def _camel_case(attribute: str) -> str:
    """The GraphQL name of a field that states no alias."""
    first, *rest = attribute.split("_")
    return first + "".join(word.capitalize() for word in rest)


class _Field:
    """A field as its class statement declares it."""

    def __init__(self, attribute: str, annotation: Any, required: bool) -> None:
        self.attribute = attribute
        self.annotation = annotation
        self.required = required
        self.key = _camel_case(attribute)
        self.type = annotation
        if alias := getattr(getattr(annotation, "__metadata__", [None])[-1], "alias", None):
            self.key = alias
            rest = typing.get_args(annotation)[:-1]
            self.type = typing.cast(Any, Annotated)[rest] if len(rest) > 1 else rest[0]

    @functools.cached_property
    def adapter(self) -> pydantic.TypeAdapter[Any]:
        return pydantic.TypeAdapter(self.type, config=pydantic.ConfigDict(strict=True))

    @functools.cached_property
    def parts(self) -> list[Any]:
        """The type and all that it is made of."""
        found = [self.type]
        for part in found:
            found += typing.get_args(part)
        return found


class _Declaration:
    """What a class statement of this module gives at run time.

    Pydantic takes about a millisecond to create a class, so each model is made from its declaration on first use.
    """

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return _plain_schema(lambda value: _model(cls).__pydantic_validator__.validate_python(value))

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        if cls in _unions:
            return {"anyOf": [it.__get_pydantic_json_schema__(schema, handler) for it in _unions[cls].branches]}
        model_schema: Any = _model(cls).__pydantic_core_schema__
        reference = {"type": "definition-ref", "schema_ref": model_schema["ref"]}
        begun = vars(handler.generate_json_schema).setdefault("_begun_models", set())
        if cls in begun:
            # Pydantic would follow a bare reference, and this definition may not be finished.
            return {"anyOf": [handler(reference)]}
        begun.add(cls)
        return handler({"type": "definitions", "schema": reference, "definitions": [model_schema]})


@functools.cache
def _own_fields(declaration: type) -> list[_Field]:
    written = vars(declaration)
    annotations = written.get("__annotations__", {})
    return [_Field(name, eval(text, _declarations), name not in written) for name, text in annotations.items()]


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


class _Model(_BaseModel):
    model_config = pydantic.ConfigDict(strict=True, alias_generator=_camel_case, protected_namespaces=())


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
            return _keep_spellings(handler(value), value)
        finally:
            _is_in_input.reset(token)


class _OneOfModel(_InputModel):
    @pydantic.model_validator(mode="after")
    def _require_one_key(self) -> Any:
        if len(self.model_fields_set) != 1:
            keys = [str(field.alias) for field in type(self).model_fields.values()]
            raise ValueError(f"expected exactly one of the keys {', '.join(keys)}")
        return self


class _ResultModel(_Model):
    model_config = pydantic.ConfigDict(extra="allow")

    @pydantic.model_validator(mode="wrap")
    @classmethod
    def _pick_branch(cls, value: Any, handler: Callable[[Any], Any]) -> Any:
        if not isinstance(value, dict):
            return handler(value)
        if outcome := _outcomes.get(_declaration_of.get(cls)):
            value = outcome.read_data(value)
        if union := _unions.get(_declaration_of.get(cls)):
            return union.validate(value)
        model = handler(value)
        # Pydantic counts a field as set when an added key has its attribute's name.
        for name in model.model_extra:
            if name in cls.model_fields and cls.model_fields[name].alias not in value:
                model.model_fields_set.discard(name)
        return _keep_spellings(model, value)


def _keep_spellings(model: Any, given: Any) -> Any:
    """A Python type forgets how its value was written (`Z` or `+00:00`), so the model remembers."""
    if model.__pydantic_private__ and isinstance(given, dict):
        declaration = next(_declaration_of[it] for it in type(model).__mro__ if it in _declaration_of)
        for field in _converted_fields(declaration):
            if field.key in given and all(map(_is_plain, _levels(given[field.key], sys.getrecursionlimit()))):
                pair = getattr(model, field.attribute), given[field.key]
                model._spellings[field.attribute] = copy.deepcopy(pair)
    return model


def _is_plain(values: list[Any]) -> bool:
    return all(it is None or isinstance(it, (str, int, float, list, dict)) for it in values)


@functools.cache
def _converted_fields(declaration: type) -> list[_Field]:
    fields = _fields(declaration).values()
    return [field for field in fields if any(getattr(part, "python_type", None) for part in field.parts)]


def _dump_as_spelled(self: Any, value: Any, handler: Callable[[Any], Any], info: Any) -> Any:
    pair = self._spellings.get(info.field_name)
    # Equal values can differ, as two times in different zones do.
    return pair[1] if pair and repr(pair[0]) == repr(value) else handler(value)


if TYPE_CHECKING:
    _Input = _InputModel
    _OneOf = _OneOfModel
    _Result = _ResultModel
    _T = typing.TypeVar("_T")
    _Omissible: typing.TypeAlias = _T | None
else:

    class _Input(_Declaration): ...

    class _OneOf(_Declaration): ...

    class _Result(_Declaration): ...

    class _Omissible:
        """Reads as None when it was left out, and does not take None."""

        def __class_getitem__(cls, item):
            return item


_declarations: dict[str, Any] = {}
_models: dict[type, Any] = {_Input: _InputModel, _OneOf: _OneOfModel, _Result: _ResultModel}
_declaration_of: dict[type, Any] = {}
# By the declaration of an operation's result.
_outcomes: dict[Any, _Outcome] = {}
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
    if converted := [field.attribute for field in _converted_fields(declaration)]:
        namespace["_spellings"] = pydantic.PrivateAttr(default_factory=dict)
        namespace["_dump"] = pydantic.field_serializer(*converted, mode="wrap", when_used="json")(_dump_as_spelled)
    model = _ModelType(declaration.__name__, tuple(map(_model, declaration.__bases__)), namespace)
    _declaration_of[model] = declaration
    return model


def _defer_models(module: dict[str, Any]) -> None:
    """Takes the declarations out of the module, which then gives the model for each name when it is asked."""
    _declarations.update(module)
    names = {it.__name__ for it in module.values() if isinstance(it, type) and issubclass(it, _Declaration)}
    names -= {"_Declaration", "_Input", "_OneOf", "_Result"}
    for name in names:
        del module[name]

    def get(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return module.setdefault(name, _model(_declarations[name]))

    public = list(_declarations)[list(_declarations).index("ToolDefinition") :] + ["OperationError"]
    module.update(__getattr__=get, __dir__=lambda: sorted(names | set(module)))
    module["__all__"] = [name for name in public if name in names or not name.startswith("_")]
