class _Scalar(_Check):
    """A custom scalar: JSON other than null that fits a schema."""

    is_scalar = True

    def __init__(self, name: str, json_schema: str, patterns: dict[str, str] | None = None, bounds: str = "{}") -> None:
        self.name = name
        schema, limits = json.loads(json_schema), json.loads(bounds)
        super().__init__(lambda it: _bounded(_ScalarRules(schema, patterns or {}).read(it), limits), schema | limits)

    def is_of_its_kind(self, value: Any) -> bool:
        return value is not None and _is_json(value) and _may_take(self.json_schema, _json_type(value))
