class _Scalar(_Check):
    """A custom scalar: JSON other than null that fits a schema."""

    is_scalar = True

    def __init__(self, json_schema: str, patterns: dict[str, str] | None = None) -> None:
        schema = json.loads(json_schema)
        super().__init__(lambda value: _ScalarRules(schema, patterns or {}).read(value), schema)
