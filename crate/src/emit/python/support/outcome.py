_ADDED_PREFIX = "_mcp_"
_APPLIED = "was applied: do not repeat it."
_MAY_BE_APPLIED = "may have been applied: check before calling again."
_REFUSED = "was refused: do not report it as done. Some APIs keep a part of what they refuse."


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


def _json(value: Any) -> str:
    return _compact(_shown(value))


def _keys(path: _Path) -> str:
    return ".".join(_own_name(key) for key in path if isinstance(key, str) and not key.startswith("("))


def _is_within(path: str, outer: str) -> bool:
    return path == outer or path.startswith(f"{outer}.")


class _Outcome(_Response):
    """How one operation's result tells what the API did. The TypeScript runtime's outcome.ts is its twin."""

    def __init__(self, result: type, name: str, is_write: bool, rules: str = "{}") -> None:
        super().__init__(name, f"The change {_MAY_BE_APPLIED}" if is_write else "")
        self.is_write, self.rules = is_write, rules
        _responses[result] = self
        _readers[result] = lambda data, read_fields: read_fields(self.accept(data, []))

    @functools.cached_property
    def _parsed(self) -> dict[str, list[Any]]:
        return {"refusals": [], "amended": [], "namespaces": [], **json.loads(self.rules)}

    def key_name(self, key: Any) -> str:
        return _own_name(key)

    def accept(self, data: dict[str, Any], reported: list[tuple[_Path, str]]) -> Any:
        """The data without what the engine added. Raises if it holds a refusal."""
        refused = [entry for rule in self._parsed["refusals"] for entry in self._refusals(rule, data)]
        if not refused and not reported:
            self._check_known(data)
            return self._authored(data)
        effects = self._effects(data, [_keys(at) for at, _ in refused], [_keys(at) for at, _ in reported])
        if not refused:
            raise self.failure(reported, effects, self._rest(data))
        heading = f"{self.name} was refused by the API:"
        raise OperationError("rejected", heading, self.listed(refused + reported), effects, self._rest(data))

    def _check_known(self, data: dict[str, Any]) -> None:
        """A member or a value that a rule does not know may be a refusal."""
        for rule in self._parsed["refusals"] if self.is_write else []:
            for path, value, _ in _reach(data, rule["at"].split(".")) if "passing" in rule else []:
                name = _typename(value) if isinstance(value, dict) else value
                if isinstance(name, str) and name not in rule["passing"]:
                    heading = f"The result of {self.name} may be a refusal that is newer than the schema:"
                    found = f"- {_keys(path)}: {_json(name[:100])} is not in the schema"
                    raise OperationError("result", heading, found, self.caution, self._rest(data))

    def _authored(self, data: dict[str, Any]) -> Any:
        return _without_added(data, [place.split(".") for place in self._parsed["amended"]])

    def _rest(self, whole: dict[str, Any]) -> str:
        """What came beside the refusals."""
        data = copy.deepcopy(whole)
        for rule in self._parsed["refusals"]:
            for path, _ in list(self._refusals(rule, data)):
                place = (
                    path if "members" in rule else path[: max(i for i, it in enumerate(path) if type(it) is str) + 1]
                )
                parent = functools.reduce(lambda value, key: value[key], place[:-1], data)
                if isinstance(parent, list):
                    parent[place[-1]] = {"__typename": _typename(parent[place[-1]])}
                else:
                    parent.pop(place[-1], None)
        return _other_data(_shown(self._authored(data)))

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
