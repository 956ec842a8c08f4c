_ADDED_PREFIX = "_mcp_"
_MAX_LISTED = 10
_MAX_QUOTED_LENGTH = 500
_MAX_SHOWN_DATA_LENGTH = 100_000
_APPLIED = "was applied: do not repeat it."
_MAY_BE_APPLIED = "may have been applied: check before calling again."
_REFUSED = "was refused: do not report it as done. Some APIs keep a part of what they refuse."

_Path = tuple[Any, ...]


class OperationError(ValueError):
    """A call failed. Its text is written for a model, and `kind` is `rejected`, `graphql`, `http` or `result`."""

    def __init__(self, kind: str, *lines: str) -> None:
        super().__init__("\n".join(line for line in lines if line))
        self.kind = kind


def _typename(value: dict[str, Any]) -> Any:
    return value.get("__typename", value.get(f"{_ADDED_PREFIX}typename"))


def _reach(value: Any, steps: list[str], path: _Path = (), holder: Any = None) -> Iterator[tuple[_Path, Any, Any]]:
    """Each value at the steps, through lists and past nulls, with its path and the object that holds it."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _reach(item, steps, (*path, index), holder)
    elif not steps:
        yield from [] if value is None else [(path, value, holder)]
    elif isinstance(value, dict) and not steps[0].startswith("("):
        yield from _reach(value.get(steps[0]), steps[1:], (*path, steps[0]), value)
    elif isinstance(value, dict) and steps[0] == f"({_typename(value)})":
        yield from _reach(value, steps[1:], path, holder)


def _shown(value: Any) -> Any:
    """With the fields that the engine added under their own names."""
    if isinstance(value, list):
        return [_shown(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {_own_name(key): _shown(inner) for key, inner in value.items() if key != f"{_ADDED_PREFIX}typename"}


def _own_name(key: Any) -> str:
    return key.removeprefix(_ADDED_PREFIX).lstrip("_") if str(key).startswith(_ADDED_PREFIX) else str(key)


def _without_added(value: Any, places: list[list[str]]) -> Any:
    """A copy of what lies on the way to `places`. A member that is left empty gets its name."""
    if isinstance(value, list) and places:
        return [_without_added(item, places) for item in value]
    if not isinstance(value, dict) or not places:
        return value
    kept = {
        key: _without_added(inner, [place[1:] for place in places if place[:1] == [key]])
        for key, inner in value.items()
        if not key.startswith(_ADDED_PREFIX)
    }
    return kept if kept or not _typename(value) else {"__typename": _typename(value)}


def _listed(entries: list[tuple[_Path, str]]) -> str:
    lines = [f"{'.'.join(map(_own_name, path))}: {text}" if path else text for path, text in entries]
    more = [f"and {len(lines) - _MAX_LISTED} more"] if len(lines) > _MAX_LISTED else []
    return "\n".join(f"- {line[:_MAX_QUOTED_LENGTH]}" for line in lines[:_MAX_LISTED] + more)


def _json(value: Any) -> str:
    return json.dumps(_shown(value), ensure_ascii=False, separators=(",", ":"), default=str)


def _has_value(value: Any) -> bool:
    if isinstance(value, dict):
        return any(key != "__typename" and _has_value(inner) for key, inner in value.items())
    return any(map(_has_value, value)) if isinstance(value, list) else value is not None


def _keys(path: _Path) -> str:
    return ".".join(_own_name(key) for key in path if isinstance(key, str) and not key.startswith("("))


def _is_within(path: str, outer: str) -> bool:
    return path == outer or path.startswith(f"{outer}.")


def _graphql_error(error: Any) -> tuple[_Path, str]:
    """Only the first line of its message and its code, since the rest may be a stack trace."""
    fields = error if isinstance(error, dict) else {"message": error}
    path, extensions = fields.get("path"), fields.get("extensions")
    code = extensions.get("code") if isinstance(extensions, dict) else None
    message = str(fields.get("message")).partition("\n")[0]
    return tuple(path) if isinstance(path, list) else (), f"{message} ({code})" if code else message


class _Outcome:
    """How one operation's result tells what the API did. npm/runtime/outcome.ts is its twin."""

    def __init__(self, result: type, name: str, is_write: bool, rules: str = "{}") -> None:
        self.name, self.is_write, self.rules = name, is_write, rules
        _outcomes[result] = self

    @functools.cached_property
    def _parsed(self) -> dict[str, list[Any]]:
        return {"refusals": [], "amended": [], "namespaces": [], **json.loads(self.rules)}

    def read_data(self, data: dict[str, Any]) -> Any:
        """The data without what the engine added. Raises if it holds a refusal."""
        self._check(data, [])
        return self._authored(data)

    def _authored(self, data: dict[str, Any]) -> Any:
        return _without_added(data, [place.split(".") for place in self._parsed["amended"]])

    def read_response(self, body: Any, status: int) -> Any:
        fields = body if isinstance(body, dict) else {}
        data, errors = fields.get("data"), fields.get("errors")
        reported = [_graphql_error(error) for error in errors] if isinstance(errors, list) else []
        if isinstance(data, dict) and (reported or 200 <= status < 300):
            self._check(data, reported)
            return self._authored(data)

        is_unsure = status >= 500 or status in (408, 499) or (status < 400 and (not reported or "data" in fields))
        caution = f"The change {_MAY_BE_APPLIED}" if self.is_write and (is_unsure or any(it for it, _ in reported)) else ""
        if reported:
            raise OperationError("graphql", f"{self.name} failed: the API reported errors:", _listed(reported), caution)
        raise OperationError("http", f"{self.name} failed: the API answered HTTP {status} with no data.", caution)

    def _check(self, data: dict[str, Any], reported: list[tuple[_Path, str]]) -> None:
        refused = [entry for rule in self._parsed["refusals"] for entry in self._refusals(rule, data)]
        if not refused and not reported:
            return
        kind, what = ("rejected", "was refused by the API") if refused else ("graphql", "failed: the API reported errors")
        effects = self._effects(data, [_keys(at) for at, _ in refused], [_keys(at) for at, _ in reported])
        raise OperationError(kind, f"{self.name} {what}:", _listed(refused + reported), effects, self._rest(data))

    def _rest(self, whole: dict[str, Any]) -> str:
        """What came beside the refusals."""
        data = copy.deepcopy(whole)
        for rule in self._parsed["refusals"]:
            for path, _ in list(self._refusals(rule, data)):
                place = path if "members" in rule else path[: max(i for i, it in enumerate(path) if type(it) is str) + 1]
                parent = functools.reduce(lambda value, key: value[key], place[:-1], data)
                if isinstance(parent, list):
                    parent[place[-1]] = {"__typename": _typename(parent[place[-1]])}
                else:
                    parent.pop(place[-1], None)
        rest = self._authored(data)
        text = _json(rest)
        return f"The data that came with it: {text}" if _has_value(rest) and len(text) <= _MAX_SHOWN_DATA_LENGTH else ""

    def _refusals(self, rule: dict[str, Any], data: Any) -> Iterator[tuple[_Path, str]]:
        for path, value, holder in _reach(data, rule["at"].split(".")):
            if "values" in rule:
                said = [_json(holder[key]) for key in rule.get("messages", []) if holder.get(key)]
                if any(type(it) is type(value) and it == value for it in rule["values"]):
                    yield path, " ".join([_json(value), *said])
            elif "members" in rule:
                if isinstance(value, dict) and _typename(value) in rule["members"]:
                    yield path, f"{_typename(value)} {_json(value)}"
            elif value:
                yield path, value if isinstance(value, str) else _json(value)

    def _effects(self, data: dict[str, Any], refused: list[str], failed: list[str]) -> str:
        states = {}
        writes = list(data.items()) if self.is_write else []
        for name, value in writes:
            if name in self._parsed["namespaces"] and isinstance(value, dict):
                writes += [(f"{name}.{key}", inner) for key, inner in value.items()]
            elif not name.endswith("__typename"):
                is_refused = any(_is_within(at, name) for at in refused)
                states[name] = _REFUSED if is_refused else self._state(name, value, failed)
        if len(set(states.values())) == 1:
            return f"The change {states.popitem()[1]}"
        return "\n".join(f"`{name}` {state}" for name, state in states.items())

    def _state(self, name: str, value: Any, failed: list[str]) -> str:
        """The write has returned if only a field of its result failed, unless that would have told of a refusal."""
        signs = [_keys(tuple(rule["at"].split("."))) for rule in self._parsed["refusals"]]
        failures = [at for at in failed if not at or _is_within(at, name)]
        if not failures:
            return _MAY_BE_APPLIED if value is None or value is False else _APPLIED
        hides = any(_is_within(it, at) or (it != name and _is_within(at, it)) for it in signs for at in failures)
        return _APPLIED if _has_value(value) and not hides and not {"", name} & set(failures) else _MAY_BE_APPLIED
