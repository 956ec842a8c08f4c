def _other_than(*names: str) -> _Check:
    """The `__typename` of members that no other branch names."""

    def check(value: Any) -> Any:
        if not isinstance(value, str) or value in names:
            raise ValueError(f"expected a type other than {', '.join(names)}")
        return value

    return _Check(check, {"type": "string", "not": {"enum": list(names)}})
