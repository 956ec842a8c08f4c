_MAX_ARGUMENT_VALUES = 50_000


class _ArgumentReader:
    """Takes another spelling where the type leaves one reading of it, such as "2" for an Int. The model then judges."""

    def __init__(self, decode: Callable[[Any], Any] | None) -> None:
        self.decode = decode
        self.problems: list[_Problem] = []
        self.count = 0

    def read(self, declaration: type, arguments: Any) -> Any:
        try:
            variables = self.admit(arguments, 0)
            if isinstance(variables, dict):
                variables = self.read_input(declaration, variables, ())
            return _model(declaration).model_validate(variables)
        except pydantic.ValidationError as error:
            self.problems += [(it["loc"], it["msg"].removeprefix("Value error, ")) for it in error.errors()]
        except ValueError as error:
            self.problems.append(((), str(error)))

    def admit(self, value: Any, depth: int) -> Any:
        """The arguments, or what JSON text in them spells, within the limits and in no client's dialect."""
        self.count += sum(map(len, _levels(value, _MAX_ARGUMENT_DEPTH - depth))) - 1
        if self.count > _MAX_ARGUMENT_VALUES:
            raise ValueError(f"the arguments hold more than the limit of {_MAX_ARGUMENT_VALUES} values")
        return self.decode(value) if self.decode else value

    def read_input(self, declaration: type, given: dict[str, Any], path: _Path) -> dict[str, Any]:
        fields = _fields(declaration)
        if unknown := [str(key) for key in given if key not in fields]:
            advice = f"valid keys are {_choices(list(fields))}" if fields else "it takes no keys"
            self.problems.append((path, f"unknown key {_choices(unknown)}; {advice}"))
        types = {key: _type_of(fields[key]) for key in given if key in fields}
        # In a dialect where null leaves a key out, so does its text.
        kept = [key for key in types if not (self.decode and types[key].spells_null(given[key]))]
        return {key: self.read_value(types[key], given[key], (*path, key)) for key in kept}

    def read_value(self, expected: _ValueType, given: Any, path: _Path) -> Any:
        if len(path) > _MAX_ARGUMENT_DEPTH:
            return given
        if expected.spells_null(given):
            return None
        value = self.from_text(expected, given, len(path)) if isinstance(given, str) else given
        if expected.item and isinstance(value, list):
            return [self.read_value(expected.item, item, (*path, index)) for index, item in enumerate(value)]
        if expected.declaration and isinstance(value, dict):
            return self.read_input(expected.declaration, value, path)
        is_id = "ID" in expected.marks
        # The client may have rounded such a number, and an identifier would then be someone else's.
        parts = (it for level in _levels(value, sys.getrecursionlimit()) for it in level)
        if (is_id or expected.is_scalar) and any(_is_whole(it) and abs(it) > _MAX_SAFE_INTEGER for it in parts):
            advice = "Send it as a string, in double quotes"
            if _is_whole(value) and expected.problem(str(int(value))):
                advice = "It cannot be sent unless the owner of the server lets this scalar be a string"
            self.problems.append((path, f"a whole number past 2^53 may have lost digits on its way here. {advice}"))
        return str(int(value)) if _is_whole(value) and (is_id or expected.is_text_scalar()) else value

    def from_text(self, expected: _ValueType, text: str, depth: int) -> Any:
        """The value of the expected type that the text spells, or else the text."""
        wanted = "number" if expected.json_type == "integer" else expected.json_type
        if wanted in (None, "string"):
            return text
        try:
            parsed = _parse_json(text.lower() if wanted == "boolean" else text)
        except (ValueError, RecursionError):
            return text
        may_round = expected.base is float and not expected.is_scalar
        if _json_type(parsed) != wanted or (wanted == "number" and not may_round and _loses_digits(text.strip())):
            return text
        return self.admit(parsed, depth)
