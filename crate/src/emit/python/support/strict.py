def _read_strict(value: Any) -> Any:
    """In the `openai-strict` spelling null stands for an omitted key, and `{"__json": TEXT}` for any JSON."""
    if isinstance(value, list):
        return [_read_strict(item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {key: _read_strict(inner) for key, inner in value.items() if inner is not None and key != "__json"}
    if value.get("__json") is None:
        return fields
    try:
        parsed = _parse_json(value["__json"])
    except (TypeError, ValueError, RecursionError):
        raise ValueError("__json: expected a string that holds valid JSON") from None
    if fields and not (isinstance(parsed, dict) and parsed.keys().isdisjoint(fields)):
        raise ValueError("__json: expected a JSON object that has none of the keys beside it")
    return {**fields, **parsed} if fields else parsed
