class _ConvertedScalar(_Scalar):
    """A custom scalar that is read as a Python type."""

    def __init__(
        self,
        name: str,
        json_schema: str,
        patterns: dict[str, str] | None = None,
        bounds: str = "{}",
        *,
        python_type: Any,
    ) -> None:
        super().__init__(name, json_schema, patterns, bounds)
        self.python_type = python_type

    @functools.cached_property
    def adapter(self) -> pydantic.TypeAdapter[Any]:
        return pydantic.TypeAdapter(self.python_type)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        serialization = {"type": "function-plain", "function": self.write, "when_used": "json"}
        return {**_plain_schema(self.read), "serialization": serialization}

    def write(self, value: Any) -> Any:
        return None if value is None else self.adapter.dump_python(value, mode="json", by_alias=True)

    def read(self, value: Any) -> Any:
        if not _is_json(value):
            value = self.write(self.adapter.validate_python(value, strict=True))
        return self.adapter.validate_json(json.dumps(self.check(value)), strict=True)
