class _Alternatives:
    """The fields that alternative objects have at one key."""

    def __init__(self, fields: list[_Field]) -> None:
        self.fields = fields
        parts = [part for field in fields for part in field.parts]
        self.objects = [part for part in parts if type(part) is type and issubclass(part, _Declaration)]

    @functools.cached_property
    def within(self) -> dict[str, "_Alternatives"]:
        return _alternatives_by_key(self.objects)

    def check(self, value: Any, path: tuple[str | int, ...]) -> None:
        errors = []
        for field in self.fields:
            try:
                _adapter(field).validate_python(value)
            except pydantic.ValidationError as error:
                errors.append(error)
            else:
                return self.check_within(_sole_alternative(field), value, path)
        first = errors[0].errors()[0]
        raise ValueError(f"{'.'.join(map(str, path + first['loc']))}: {first['msg']}")

    def check_within(self, fitted: "_Alternatives", value: Any, path: tuple[str | int, ...]) -> None:
        """The field that a value fits takes anything at a key that it does not select, so those that do check it."""
        if not self.objects or len(self.fields) == 1:
            return
        if isinstance(value, list):
            for index, item in enumerate(value):
                self.check_within(fitted, item, (*path, index))
        elif isinstance(value, dict):
            for key, inner in value.items():
                nested = self.within.get(key)
                if nested and nested.objects and key in fitted.within:
                    nested.check_within(fitted.within[key], inner, (*path, key))
                elif nested:
                    nested.check(inner, (*path, key))


@functools.cache
def _adapter(field: _Field) -> pydantic.TypeAdapter[Any]:
    return pydantic.TypeAdapter(field.type, config=pydantic.ConfigDict(strict=True))


@functools.cache
def _sole_alternative(field: _Field) -> _Alternatives:
    return _Alternatives([field])


def _alternatives_by_key(objects: Sequence[type]) -> dict[str, _Alternatives]:
    found: dict[str, dict[_Field, None]] = {}
    for declaration in [*objects, *(branch for common in objects for branch in _branches.get(common, ()))]:
        for key, field in _fields(declaration).items():
            found.setdefault(key, {})[field] = None
    return {key: _Alternatives(list(fields)) for key, fields in found.items()}


# Kept while the outermost union is checked. Each branch that is tried meets the same inner values, which would
# multiply at each level.
_verdicts: contextvars.ContextVar[dict[Any, Any] | None] = contextvars.ContextVar("verdicts", default=None)


class _Union:
    """Makes a model validate as one of its subclasses: the one that the `__typename` at `by` names, or one that fits."""

    def __init__(self, common: type, *branches: Any, by: str | None = None) -> None:
        self.common = common
        self.branches = branches
        self.by = by
        _branches[common], _discriminators[common] = branches, by
        _readers[common] = lambda value, _: self.validate(value)

    @functools.cached_property
    def by_name(self) -> dict[str | None, list[type]]:
        """Branches that list no names are at None, and take the rest."""
        found: dict[str | None, list[type]] = {}
        for branch in self.branches:
            typename = _fields(branch)[str(self.by)].type
            for name in typing.get_args(typename) if typing.get_origin(typename) is Literal else [None]:
                found.setdefault(name, []).append(branch)
        return found

    @functools.cached_property
    def alternatives(self) -> dict[str, _Alternatives]:
        # A branch may narrow a common field, and that must not hold for the others.
        common = _fields(self.common)
        return (
            {} if self.by else {key: it for key, it in _alternatives_by_key(self.branches).items() if key not in common}
        )

    def candidates(self, value: dict[str, Any]) -> list[type]:
        if self.by:
            name = value.get(self.by)
            if named := self.by_name.get(name if isinstance(name, str) else None) or self.by_name.get(None):
                return named
            raise ValueError(f"{self.by}: expected one of {', '.join(map(str, self.by_name))}")
        # The branch that explains the most keys is nearly always right, and gives the most useful errors when none is.
        ranked = sorted(self.branches, key=lambda branch: -sum(key in value for key in _fields(branch)))
        complete = [
            it for it in ranked if all(key in value or not field.required for key, field in _fields(it).items())
        ]
        return complete or ranked[:1]

    def validate(self, value: dict[str, Any]) -> Any:
        verdicts = _verdicts.get()
        token = _verdicts.set(verdicts := {} if verdicts is None else verdicts)
        try:
            if (self, id(value)) not in verdicts:
                # The value is kept, so that no other gets its id.
                verdicts[self, id(value)] = value, self.judge(value)
        finally:
            _verdicts.reset(token)
        verdict = verdicts[self, id(value)][1]
        if isinstance(verdict, ValueError):
            raise verdict
        return verdict

    def judge(self, value: dict[str, Any]) -> Any:
        errors = []
        for branch in self.candidates(value):
            try:
                model = _model(branch).__pydantic_validator__.validate_python(value)
            except pydantic.ValidationError as error:
                errors.append(error)
            else:
                return self.other_keys_error(_fields(branch), value) or model
        return errors[0]

    def other_keys_error(self, fitted: dict[str, _Field], value: dict[str, Any]) -> ValueError | None:
        """A key that the fitting branch does not select has to fit a branch that does."""
        try:
            for key, inner in value.items():
                if key in self.alternatives and key in fitted:
                    self.alternatives[key].check_within(_sole_alternative(fitted[key]), inner, (key,))
                elif key in self.alternatives:
                    self.alternatives[key].check(inner, (key,))
        except ValueError as error:
            return error
        return None
