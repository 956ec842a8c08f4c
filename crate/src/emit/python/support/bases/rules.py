def _listed(values: str) -> _Check:
    listed = json.loads(values)

    def check(value: Any) -> Any:
        if isinstance(value, bool) or value not in listed:
            raise ValueError(f"expected one of {values}")
        return listed[listed.index(value)]

    return _Check(check, {"enum": listed})


def _text(json_schema: str, pattern: str | None = None) -> _Check:
    rules = json.loads(json_schema)

    def check(value: Any) -> Any:
        if not isinstance(value, str):
            expected = "a string"
        elif len(value) < rules.get("minLength", 0):
            expected = f"at least {rules['minLength']} characters"
        elif len(value) > rules.get("maxLength", len(value)):
            expected = f"at most {rules['maxLength']} characters"
        elif pattern and not _matcher(pattern)(value):
            expected = f"a string that matches {rules['pattern']}"
        else:
            return value
        raise ValueError(f"expected {expected}")

    return _Check(check, rules)
