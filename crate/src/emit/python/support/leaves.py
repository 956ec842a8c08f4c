class _Check:
    """Validates with one function and dumps what it returned, so that Pydantic converts nothing either way."""

    def __init__(self, check: Callable[[Any], Any], json_schema: dict[str, Any]) -> None:
        self.check = check
        self.json_schema = json_schema

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return _plain_schema(self.check)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return copy.deepcopy(self.json_schema)


def _plain_schema(check: Callable[[Any], Any]) -> Any:
    return {"type": "function-plain", "function": {"type": "no-info", "function": check}}


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) <= sys.float_info.max


def _number(minimum: float = -math.inf, maximum: float = math.inf, *, whole: bool = False) -> _Check:
    """JSON has one kind of number, so 1 is a Float and 1.0 is an Int."""
    if whole:
        minimum, maximum = max(minimum, -(2**31)), min(maximum, 2**31 - 1)

    def check(value: Any) -> Any:
        if not _is_number(value) or (whole and value % 1):
            raise ValueError("expected an integer" if whole else "expected a number")
        if not minimum <= value <= maximum:
            raise ValueError(f"expected at least {minimum}" if value < minimum else f"expected at most {maximum}")
        return int(value) if whole else value

    bounds = {key: bound for key, bound in [("minimum", minimum), ("maximum", maximum)] if math.isfinite(bound)}
    return _Check(check, {"type": "integer" if whole else "number", **bounds})


def _other_than(*names: str) -> _Check:
    """The `__typename` of members that no other branch names."""

    def check(value: Any) -> Any:
        if not isinstance(value, str) or value in names:
            raise ValueError(f"expected a type other than {', '.join(names)}")
        return value

    return _Check(check, {"type": "string", "not": {"enum": list(names)}})


class _Enum(str, enum.Enum):
    def __str__(self) -> str:
        return str.__str__(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        members = {member.value: member for member in cls}

        def check(value: Any) -> Any:
            if isinstance(value, str) and value in members:
                return members[value]
            raise ValueError(f"expected one of {', '.join(list(members)[:60])}{', ...' * (len(members) > 60)}")

        return _plain_schema(check)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        return {"type": "string", "enum": [member.value for member in cls]}


_Int = Annotated[int, _number(whole=True)]
_Float = Annotated[float, _number()]
