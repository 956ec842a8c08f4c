# Pydantic cannot dump much more.
_MAX_SCALAR_DEPTH = 200


class _ScalarRules:
    def __init__(self, json_schema: dict[str, Any], patterns: dict[str, str]) -> None:
        self.json_schema, self.patterns = json_schema, patterns

    def read(self, value: Any) -> Any:
        if value is None or not _is_json(value):
            raise ValueError("expected a JSON value that is not null")
        if broken := self.broken_keyword(self.json_schema, value):
            raise ValueError(f"expected a value that fits {broken}")
        return value

    def broken_keyword(self, schema: Any, value: Any) -> str | None:
        if isinstance(schema, bool):
            return None if schema else "nothing"
        for keyword, rule in schema.items():
            if not self.holds(keyword, rule, schema, value):
                return f"{keyword}: {json.dumps(rule)[:200]}"
        return None

    def fits(self, schema: Any, value: Any) -> bool:
        return self.broken_keyword(schema, value) is None

    def matches(self, pattern: str, text: str) -> bool:
        """`patterns` has each JavaScript pattern that Python can express, in Python's dialect."""
        return pattern not in self.patterns or _matcher(self.patterns[pattern])(text)

    def holds(self, keyword: str, rule: Any, schema: Any, value: Any) -> bool:
        match keyword, value:
            case "type", _:
                return any(_has_type(value, name) for name in (rule if isinstance(rule, list) else [rule]))
            case "const", _:
                return bool(_comparable(rule) == _comparable(value))
            case "enum", _:
                return _comparable(value) in map(_comparable, rule)
            case "anyOf", _:
                return any(self.fits(option, value) for option in rule)
            case "allOf", _:
                return all(self.fits(part, value) for part in rule)
            case "oneOf", _:
                return sum(self.fits(option, value) for option in rule) == 1
            case "not", _:
                return not self.fits(rule, value)
            case "$ref", _:
                steps = [step.replace("~1", "/").replace("~0", "~") for step in rule.split("/")[1:]]
                return self.fits(functools.reduce(lambda inner, step: inner[step], steps, self.json_schema), value)
            case ("minLength", str()) | ("minItems", list()) | ("minProperties", dict()):
                return bool(len(value) >= rule)
            case ("maxLength", str()) | ("maxItems", list()) | ("maxProperties", dict()):
                return bool(len(value) <= rule)
            case "pattern", str():
                return self.matches(rule, value)
            case "format", str():
                return _is_url(value) if rule == "uri" else self.matches(f"format {rule}", value)
            case "prefixItems", list():
                return all(map(self.fits, rule, value))
            case "items", list() if isinstance(rule, list):
                return all(map(self.fits, rule, value))
            case "items", list():
                return all(self.fits(rule, item) for item in value[len(schema.get("prefixItems", ())) :])
            case "uniqueItems", list():
                return not rule or len(set(map(_comparable, value))) == len(value)
            case "contains", list():
                count = sum(self.fits(rule, item) for item in value)
                return bool(schema.get("minContains", 1) <= count <= schema.get("maxContains", count))
            case "required", dict():
                return all(key in value for key in rule)
            case "properties", dict():
                return all(self.fits(inner, value[key]) for key, inner in rule.items() if key in value)
            case "propertyNames", dict():
                return all(self.fits(rule, key) for key in value)
            case "patternProperties", dict():
                return all(self.fits(rule[it], value[key]) for it in rule for key in value if self.matches(it, key))
            case "additionalProperties", dict():
                named, patterns = schema.get("properties", ()), schema.get("patternProperties", ())
                others = [
                    key for key in value if key not in named and not any(self.matches(it, key) for it in patterns)
                ]
                return all(self.fits(rule, value[key]) for key in others)
        return not (_is_number(value) and _is_number(rule)) or _is_in_bounds(keyword, rule, schema, value)


def _bounded(value: Any, bounds: dict[str, float]) -> Any:
    """A variable's `minimum` and `maximum` hold exactly, of a number and of text that has only one reading as one."""
    if not bounds:
        return value
    is_text = isinstance(value, str) and len(value) <= 100 and re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", value)
    if not (is_text or _is_number(value)):
        spelling = 'in at most 100 characters, with no exponent, spaces, "+" or leading zeros'
        raise ValueError(f'expected a decimal number such as "12.50", {spelling}')
    number = decimal.Decimal(str(value))
    if "minimum" in bounds and number < decimal.Decimal(str(bounds["minimum"])):
        raise ValueError(f"expected at least {bounds['minimum']}")
    if "maximum" in bounds and number > decimal.Decimal(str(bounds["maximum"])):
        raise ValueError(f"expected at most {bounds['maximum']}")
    return value


def _is_in_bounds(keyword: str, bound: float, schema: Any, value: float) -> bool:
    match keyword:
        case "minimum" if schema.get("exclusiveMinimum") is not True:
            return value >= bound
        case "maximum" if schema.get("exclusiveMaximum") is not True:
            return value <= bound
        case "minimum" | "exclusiveMinimum":
            return value > bound
        case "maximum" | "exclusiveMaximum":
            return value < bound
        case "multipleOf":
            return abs(math.remainder(value, bound)) <= 4 * sys.float_info.epsilon * max(abs(value), bound)
    return True


def _has_type(value: Any, name: str) -> bool:
    if name in ("number", "integer"):
        # An int is exact at any size, and a float only below 2^53.
        is_whole = isinstance(value, int) or (isinstance(value, float) and value % 1 == 0 and abs(value) < 2**53)
        return _is_number(value) and (name == "number" or is_whole)
    return isinstance(value, {"string": str, "boolean": bool, "array": list, "object": dict}.get(name, type(None)))


def _comparable(value: Any) -> Any:
    """Hashable, and with true apart from 1."""
    if isinstance(value, dict):
        return frozenset((key, _comparable(inner)) for key, inner in value.items())
    return tuple(map(_comparable, value)) if isinstance(value, list) else (type(value) is bool, value)


def _is_url(text: str) -> bool:
    try:
        url = urllib.parse.urlsplit(text.strip())
        host, _ = url.hostname or "", url.port
    except ValueError:
        return False
    if url.scheme in ("http", "https", "ws", "wss", "ftp") and not (host or (not url.netloc and url.path.strip("/"))):
        return False
    return url.scheme[:1].isalpha() and not re.search(r"[\s<>^|]", host)


def _is_json(value: Any) -> bool:
    for level in _levels(value, _MAX_SCALAR_DEPTH):
        for item in level:
            if isinstance(item, dict):
                if not all(isinstance(key, str) for key in item):
                    return False
            elif not (item is None or isinstance(item, (str, bool, list)) or _is_number(item)):
                return False
    return True
