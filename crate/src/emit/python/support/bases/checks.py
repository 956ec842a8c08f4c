class _Check:
    """Validates with one function and dumps what it returned, so that Pydantic converts nothing either way."""

    is_scalar = False

    def __init__(self, check: Callable[[Any], Any], json_schema: dict[str, Any]) -> None:
        self.check = check
        self.json_schema = json_schema

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return _plain_schema(self.check)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return copy.deepcopy(self.json_schema)
