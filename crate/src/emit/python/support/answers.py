class _Digits(str):
    """A number in an answer that a double would change."""


def _parse_answer(text: str) -> Any:
    def number(literal: str, kind: Callable[[str], Any]) -> Any:
        is_short = len(literal) < 16 and "e" not in literal.lower()
        return kind(literal) if is_short or not _loses_digits(literal) else _Digits(literal)

    parsed = _parse_json(text, parse_int=lambda it: number(it, int), parse_float=lambda it: number(it, float))
    return _well_formed(parsed) if re.search(r"\\u[dD]", text) else parsed


def _well_formed(value: Any) -> Any:
    """With U+FFFD for each half of a character, which cannot be written as UTF-8."""
    return _map_leaves(lambda it: re.sub(r"[\ud800-\udfff]", "\ufffd", it) if type(it) is str else it, value)


@functools.cache
def _log_drift(tool: str, place: str, what: str) -> None:
    """The cache makes it say each once."""
    advice = (
        "Widen the mapping if such values are right"
        if "scalarSchemas" in what
        else "If the schema has changed, regenerate"
    )
    logging.getLogger(__name__).warning("%s at %s: %s. The result was passed on. %s.", tool, place, what, advice)


class _AnswerReader:
    """Checks data, and lets pass what a newer or a laxer API sends. A value has a type for each branch that has it."""

    def __init__(self, secrets: _Secrets) -> None:
        self.secrets = secrets
        self.problems: list[_Problem] = []
        self.drift: set[tuple[str, str]] = set()

    def read(self, types: list[_ValueType], value: Any, path: _Path) -> Any:
        """Gives the value as it should be."""
        if len(self.problems) >= _MAX_PROBLEMS or (value is None and any(it.is_nullable for it in types)):
            return value
        if isinstance(value, list) and (items := [it.item for it in types if it.item]):
            return [self.read(items, item, (*path, index)) for index, item in enumerate(value)]
        if isinstance(value, dict) and (objects := [it for it in types if it.declaration]):
            return self.read_object(objects, value, path)
        if all(it.problem(value) for it in types):
            value = self.read_misfit(types[0], value, path)
        return self.without_credentials(types[0], value)

    def without_credentials(self, expected: _ValueType, value: Any) -> Any:
        """A value still fits its scalar, where a URL may take no brackets and a UUID no word."""
        marked = value if value in expected.names else self.secrets.out_of_data(value)
        if marked == value or not expected.is_scalar or expected.problem(value):
            return marked
        versions = [marked]
        for stand_in in ("redacted", lambda found: re.sub("[a-zA-Z0-9]", "0", found[0])):
            versions.append(self.secrets.out_of_data(value, stand_in))
        fitting = [version for version in versions if not expected.problem(version)]
        return fitting[0] if fitting else None if expected.is_nullable else marked

    def read_misfit(self, expected: _ValueType, value: Any, path: _Path) -> Any:
        rounded = _map_leaves(lambda it: json.loads(it) if isinstance(it, _Digits) else it, value)
        if not expected.problem(rounded):
            return rounded
        if "ID" in expected.marks and _is_whole(value):
            self.tolerate(path, "an ID came as a number")
            return str(int(value))
        if expected.base is int and not expected.is_scalar and _is_whole(value):
            self.tolerate(path, "an Int is past 32 bits")
        elif expected.is_typename and isinstance(value, str):
            self.tolerate(path[:-1], "an interface or a union has a new member")
        elif expected.names and isinstance(value, str):
            self.tolerate(path, "an enum has a new value")
        elif expected.is_scalar and (scalar := typing.cast(Any, expected.check)).is_of_its_kind(value):
            self.tolerate(path, f"a value does not fit the mapping of {scalar.name} in scalarSchemas")
        else:
            self.problems.append((path, str(expected.problem(rounded))))
        return value

    def read_object(self, types: list[_ValueType], value: dict[str, Any], path: _Path) -> dict[str, Any]:
        by = _discriminators.get(types[0].base)
        members, named, possible = _members(types, value)
        fitting = [fields for fields in possible if not _lacking(fields, value)]
        if not fitting:
            if named:
                lacking = min((_lacking(fields, value) for fields in named), key=len)
            elif by and by not in value:
                lacking = [by]
            else:
                # It may be a newer member, which has only what the interface has.
                lacking = [] if "known members" in types[0].marks else _lacking(_fields(types[0].base), value)
            self.problems += [((*path, key), "required") for key in lacking]
            self.tolerate(path, "an interface or a union has a new member")

        # Unless its name has picked the branch, a key that it does not select must fit a branch that does.
        others = [] if by and fitting else members
        read = {}
        for key, inner in value.items():
            if found := [it[key] for it in fitting if key in it] or [it[key] for it in others if key in it]:
                read[key] = self.read([_type_of(field) for field in dict.fromkeys(found)], inner, (*path, key))
            else:
                read |= self.secrets.out_of_data({key: inner})
        return read

    def tolerate(self, path: _Path, what: str) -> None:
        self.drift.add((".".join(key for key in path if isinstance(key, str)), what))


def _members(types: list[_ValueType], value: dict[str, Any]) -> tuple[list[dict[str, _Field]], ...]:
    """The fields of each branch, of those that the value names, and of those that it may be."""
    members = [_fields(member) for it in types for member in _branches.get(it.base, [it.base])]
    named = [fields for fields in members if any(value.get(key) in names for key, names in _typenames(fields))]
    unnamed = [fields for fields in members if not any(key in value for key, _ in _typenames(fields))]
    return members, named, named if _discriminators.get(types[0].base) and named else named + unnamed


def _with_nulls(types: list[_ValueType], value: Any) -> Any:
    """A copy, with the nulls that a server left out. An object whose member cannot be told gets only what all have."""
    if isinstance(value, list) and (items := [it.item for it in types if it.item]):
        return [_with_nulls(items, item) for item in value]
    if not (isinstance(value, dict) and (objects := [it for it in types if it.declaration])):
        return value
    members, named, possible = _members(objects, value)
    common = _fields(objects[0].base) if len(objects) == 1 else {}
    keys = {key for key in value if key not in common and any(key in fields for fields in members)}
    owners = [
        it for it in possible if keys <= it.keys() and all(_type_of(it[k]).is_nullable for k in _lacking(it, value))
    ]
    if len(owners) == 1 and (named or keys):
        members, known = owners, owners[0]
    else:
        known = {} if "known members" in objects[0].marks and not named else common
    nulls = {key: None for key in _lacking(known, value) if _type_of(known[key]).is_nullable}
    fields_at = {key: dict.fromkeys(it[key] for it in members if key in it) for key in value}
    return {key: _with_nulls(list(map(_type_of, fields_at[key])), inner) for key, inner in value.items()} | nulls


def _typenames(fields: dict[str, _Field]) -> list[tuple[str, Any]]:
    return [(key, _type_of(field).names) for key, field in fields.items() if _type_of(field).is_typename]


def _lacking(fields: dict[str, _Field], value: dict[str, Any]) -> list[str]:
    return [key for key, field in fields.items() if field.required and key not in value]
