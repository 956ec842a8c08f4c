class _Place(typing.NamedTuple):
    """A value that one of the engine's paths names, with the rule that looks at it."""

    path: _Path
    value: Any
    holder: dict[str, Any]
    """The object whose field it is, or is an item of."""
    rule: dict[str, Any]
    stop: Literal["nothing", "member"] | None = None
    """What ended the way early: a null or an empty list, or a member that the path does not name."""

    def follow(self, step: str | dict[str, str], is_of_member: bool) -> "list[_Place]":
        """A key that the answer leaves out, as under `@skip`, gives no place."""
        if self.stop or not isinstance(self.value, dict):
            return [self._replace(stop=self.stop or "nothing")]
        if isinstance(step, dict):
            return [self if step["on"] == self.name else self._replace(stop="member")]
        path = (*self.path, step)
        # The reading of the answer cannot fill in the nulls of what the engine added, or of a member that only it names.
        is_there = step in self.value or path != _own_names(path) or (is_of_member and not _fields_of(self.value))
        return _Place(path, self.value.get(step), self.value, self.rule).items() if is_there else []

    def items(self) -> "list[_Place]":
        """The place itself, unless it is a list that has items."""
        if not isinstance(self.value, list) or not self.value:
            return [self]
        inner = (self._replace(path=(*self.path, index), value=item) for index, item in enumerate(self.value))
        return [item for place in inner for item in place.items()]

    @property
    def name(self) -> Any:
        """A member goes by its type."""
        return _typename(self.value) if isinstance(self.value, dict) else self.value

    def matches(self) -> bool:
        """Whether it has what its rule looks for."""
        unless = self.rule.get("unless")
        if self.stop or (unless and isinstance(self.value, dict) and self.value.get(unless["key"]) in unless["values"]):
            return False
        if "values" in self.rule:
            return any(it == self.name and _json_type(it) == _json_type(self.name) for it in self.rule["values"])
        if "passing" in self.rule:
            return isinstance(self.value, dict) and self.name not in self.rule["passing"]
        return not _is_empty(self.value)

    def refuses(self) -> bool:
        """Some servers give an error with nothing in it where they mean none. One in a list still counts."""
        may_be_blank = "values" not in self.rule and isinstance(self.value, dict) and isinstance(self.path[-1], str)
        fields = _fields_of(self.value).values() if may_be_blank else ()
        return self.matches() and not (fields and all(map(_is_empty, fields)))

    def clears(self) -> bool:
        """For a place that refuses nothing: whether it is the API's own word that all went well."""
        return not self.stop and not isinstance(self.value, (type(None), list) if "values" in self.rule else dict)

    def is_newer(self) -> bool:
        """Whether it is a member or an enum value that its rule does not know, and so may be a refusal."""
        return not self.stop and isinstance(self.name, str) and self.name not in self.rule.get("passing", [self.name])

    def as_error(self) -> _ApiError:
        """What a refusal or a doubt has beside its message becomes the details."""
        is_object = isinstance(self.value, dict)
        is_named = "values" in self.rule or "passing" in self.rule or self.stop
        if not (is_object or is_named or _is_empty(self.value)):
            return _ApiError({"message": _as_text(self.value), "path": list(self.path)})

        keys = self.rule.get("messages", ["message"])
        source = _fields_of(_without_edge(self.value)) if is_object else {key: self.holder.get(key) for key in keys}
        message = next((source.pop(key) for key in keys if source.get(key) and isinstance(source[key], str)), "")
        if is_object:
            # A list's errors are all of one type, as a rule, so its name says nothing.
            label = self.name if is_named or not message else ""
        else:
            label = f"is {'empty' if self.value in ('', []) else _as_text(self.value)}"
        text = ": ".join(map(str, filter(None, [label, message])))
        return _ApiError({"message": text, "path": list(self.path), "extensions": _with_own_names(source)})

    def remove(self) -> None:
        """Takes a refusal out of the data. A member in a list leaves its name, so that the items keep their order."""
        key = next(key for key in reversed(self.path) if isinstance(key, str))
        if "values" in self.rule and isinstance(self.value, dict) and key != self.path[-1]:
            name = self.name
            self.value.clear()
            self.value["__typename"] = name
        else:
            self.holder.pop(key, None)


def _places(data: dict[str, Any], rules: list[Any]) -> list[_Place]:
    """Each value at each rule's path, through lists. A rule may be only a path."""
    found = []
    for rule in ({"at": it} if isinstance(it, list) else it for it in rules):
        places = [_Place((), data, data, rule)]
        for before, step in zip([None, *rule["at"]], rule["at"], strict=False):
            places = [inner for place in places for inner in place.follow(step, isinstance(before, dict))]
        found += places
    return found


def _without_edge(error: dict[str, Any]) -> dict[str, Any]:
    """An error in a connection is its edge's `node`."""
    keys = [key for key in _fields_of(error) if key != "cursor"]
    node = error[keys[0]] if _own_names(keys) == ("node",) else None
    return node if isinstance(node, dict) else error


def _typename(value: dict[str, Any]) -> Any:
    return value.get("__typename") or value.get("_mcp_typename")


def _is_empty(value: Any) -> bool:
    """Null, false, zero or empty. A long integer's zero comes as text."""
    return not value or value == "0"


def _with_own_names(value: Any) -> Any:
    if isinstance(value, dict):
        return dict(zip(_own_names(list(value)), map(_with_own_names, value.values()), strict=True))
    return list(map(_with_own_names, value)) if isinstance(value, list) else value


def _without_added(value: Any, paths: list[list[str]]) -> Any:
    """A copy of what lies on the way to `paths`, less what the engine added. A member left empty gets its name."""
    if isinstance(value, list) and paths:
        return [_without_added(item, paths) for item in value]
    if not isinstance(value, dict) or not paths:
        return value
    kept = {
        key: _without_added(inner, [path[1:] for path in paths if path[:1] == [key]])
        for key, inner in value.items()
        if not key.startswith("_mcp_")
    }
    return kept if kept or not _typename(value) else {"__typename": _typename(value)}
