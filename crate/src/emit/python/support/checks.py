class _Check:
    """Validates with one function and dumps what it returned, so that Pydantic converts nothing either way."""

    def __init__(self, check: Callable[[Any], Any], json_schema: dict[str, Any]) -> None:
        self.check = check
        self.json_schema = json_schema

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return _plain_schema(self.check)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return copy.deepcopy(self.json_schema)


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) <= sys.float_info.max
