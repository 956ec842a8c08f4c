_TOLD = {
    "applied": "was applied: do not repeat it.",
    "unconfirmed": "may not have been made: check before reporting it done.",
    "partial": "was applied in part: do not repeat what was done.",
    "refused": "was refused: do not report it as done. Some APIs keep a part of what they refuse.",
    "unknown": "may have been applied: check before calling again.",
}
_STILL_RUNNING = "may have been applied, or may still be running: wait, then check before calling again."
# With these, someone on the way has stopped waiting for the API.
_TIMEOUT_STATUSES = (408, 499, 504, 524)
# The codes with which servers turn a request away before they execute it.
_REQUEST_FAULT = (
    r"(?i)VALIDATION|PARSE|SYNTAX|PERSISTED.?QUERY|BAD.?(USER.?INPUT|REQUEST)|UNAUTHENTICATED|INVALID.?(JWT|QUERY)"
)
# Those with which a gateway says that it lost track of a request, or could not use the answer to it.
_SERVER_FAULT = r"(?i)INTERNAL|UNEXPECTED|TIME.?D?.?OUT|GATEWAY|SUBREQUEST|DOWNSTREAM|UNAVAILABLE|RESPONSE"


class _JudgedResponse(_Response):
    """Reads the answer to an operation whose result tells what the API did."""

    def __init__(self, result: type, name: str, is_write: bool, rules: str = "{}") -> None:
        super().__init__(result, name)
        self.is_write, self.rules_text = is_write, rules
        _responses[result] = self
        _readers[result] = lambda data, read: read(self.judge(_Answer({"data": data}, 200, _Secrets("", {})))[0])

    @functools.cached_property
    def rules(self) -> Any:
        return json.loads(self.rules_text)

    def failure(self, answer: _Answer, kind: str, what: str, advice: str = "") -> OperationError:
        if not self.is_write or (kind in ("graphql", "http") and _was_turned_away(answer)):
            return super().failure(answer, kind, what, advice)
        told = _STILL_RUNNING if answer.status in _TIMEOUT_STATUSES else _TOLD["unknown"]
        return OperationError(kind, what, f"The change {told}", verdict="unknown")

    def judge(self, answer: _Answer) -> tuple[Any, _Verdict | None, str]:
        judgement = _Judgement(self.rules, answer.data, answer.errors)
        writes = judgement.writes(answer.data, ()) if self.is_write else {}
        verdict = _overall(set(writes.values())) if self.is_write else "not-run"
        told = _describe_writes(writes, verdict) if self.is_write else answer.advice_to_wait

        if judgement.refusals:
            listed = answer.listed([place.as_error() for place in judgement.refusals] + answer.errors)
            rest, refusals = copy.deepcopy((answer.data, judgement.refusals))
            for place in list(filter(_Place.matches, refusals)):
                place.remove()
            what = f"{self.name} was refused{' in part' * (verdict == 'partial')} by the API:"
            raise OperationError("rejected", what, listed, told, answer.beside(self.authored(rest)), verdict=verdict)

        data = self.authored(answer.data)
        if answer.errors:
            raise OperationError("graphql", self.reported(answer), told, answer.beside(data), verdict=verdict)
        if self.is_write and (newer := list(filter(_Place.is_newer, judgement.signs))):
            found = [{"message": f"{_compact(it.name[:100])} is not in the schema", "path": [*it.path]} for it in newer]
            what = f"The API's result for {self.name} may be a refusal that is newer than the schema:"
            lines = [what, answer.listed(list(map(_ApiError, found))), "The server's owner should regenerate."]
            told = f"The change {_TOLD['unknown']}"
            raise OperationError("result", *lines, told, answer.beside(data), verdict="unknown")
        if verdict in ("applied", "not-run"):
            return data, verdict if self.is_write else None, ""
        doubts = answer.listed([place.as_error() for place in _once_each(judgement.doubts)])
        why = f":\n{doubts}" if doubts else "."
        return data, verdict, f"The API's answer does not confirm the change{why}\n{told}"

    def authored(self, data: Any) -> Any:
        paths = [[key for key in at if isinstance(key, str)] for at in self.rules.get("amended", [])]
        return _without_added(data, paths)


class _Judgement:
    """The verdict of each write in an answer that has data. The TypeScript runtime's judge.ts is its twin."""

    def __init__(self, rules: dict[str, Any], data: dict[str, Any], errors: list[_ApiError]) -> None:
        self.rules = rules
        self.namespaces = {".".join(path) for path in rules.get("namespaces", [])}
        self.failed = {_keys(error.path) for error in errors}
        kinds = ("refusals", "appliedWhen", "doubts", "evidence", "items")
        self.signs, self.required, self.doubted, self.evidence, self.items = (
            _places(data, rules.get(kind, [])) for kind in kinds
        )
        unmet = [it for it in self.required if it.stop != "member" and not it.matches() and not self.is_hidden(it)]
        self.refusals = _once_each([*filter(_Place.refuses, self.signs), *unmet])
        # What leaves writes unconfirmed, once `writes` has run.
        self.doubts: list[_Place] = []

    def is_touched(self, path: _Path) -> bool:
        """Whether an error is at or below it. One with no path may be anywhere."""
        return any(at[: len(_keys(path))] == _keys(path) or not at for at in self.failed)

    def is_hidden(self, place: _Place) -> bool:
        return place.value is None and self.is_touched(place.path)

    def writes(self, holder: dict[str, Any], outer: _Path) -> dict[str, _Verdict]:
        found: dict[str, _Verdict] = {}
        for key, value in _fields_of(holder).items():
            write = _Place((*outer, key), value, holder, {})
            name = ".".join(_keys(write.path))
            is_namespace = isinstance(value, dict) and name in self.namespaces
            found |= self.writes(value, write.path) if is_namespace else {name: self.verdict(write)}
        return found or ({"": "unknown"} if self.failed and not outer else {})

    def verdict(self, write: _Place) -> _Verdict:
        signs, required = _within(write, self.signs), _within(write, self.required)
        if refusals := _within(write, self.refusals):
            refused = {item for place in refusals for item in _list_items(place.path)}
            # What `appliedWhen` asks for is the only evidence there is.
            done = [it for it in required if _list_items(it.path)] if required else _within(write, self.items)
            is_partial = any(it.matches() and refused.isdisjoint(_list_items(it.path)[-1:]) for it in done)
            return "partial" if is_partial else "refused"
        doubts = [] if required or self.rules.get("isSettled") else self.doubts_about(write, signs)
        if not self.is_touched(write.path):
            self.doubts += doubts
            return "unconfirmed" if doubts else "applied"
        # The write has returned if only a field of its result failed, unless that field would have told how it went.
        has_failed = {(), _keys(write.path)} & self.failed or not _has_value(write.value)
        return "unknown" if doubts or has_failed or any(map(self.is_hidden, signs + required)) else "applied"

    def doubts_about(self, write: _Place, signs: list[_Place]) -> list[_Place]:
        """For a write that nothing refuses. With none, it was applied."""
        raised = list(filter(_Place.matches, _within(write, self.doubted)))
        if raised:
            return raised
        selected = [place for place in _within(write, self.evidence) if place.stop != "member"]
        if any(map(_Place.clears, signs)):
            # Errors that are null say nothing where the record and the flag are null too.
            reached = [place for place in signs if not place.stop]
            is_all_null = all(place.value is None for place in selected + reached)
            return selected + [place for place in reached if not place.clears()] if is_all_null else []
        if not selected and (unclear := [place for place in signs if place.stop != "member"]):
            return unclear
        shown = selected or write.items()
        # An object that a path ends at is a record, which is evidence whatever its fields hold.
        if any(isinstance(place.value, dict) for place in shown):
            return []
        return shown if all(_is_empty(it.value) for it in shown) else [it for it in shown if it.value is False]


def _keys(path: _Path) -> _Path:
    return _own_names([key for key in path if isinstance(key, str)])


def _within(write: _Place, places: list[_Place]) -> list[_Place]:
    return [place for place in places if place.path[: len(write.path)] == write.path]


def _list_items(path: _Path) -> list[_Path]:
    """The items that the path passes, the outermost first."""
    return [_own_names(path[: index + 1]) for index, key in enumerate(path) if isinstance(key, int)]


def _once_each(places: list[_Place]) -> list[_Place]:
    """Several rules may name one place. The first has its say."""
    first: dict[_Path, _Place] = {}
    return [place for place in places if first.setdefault(place.path, place) is place]


def _overall(verdicts: set[_Verdict]) -> _Verdict:
    if "partial" in verdicts or {"refused", "applied"} <= verdicts:
        return "partial"
    if "unknown" in verdicts or {"refused", "unconfirmed"} <= verdicts:
        return "unknown"
    return next(iter(verdicts)) if len(verdicts) == 1 else "unconfirmed"


def _describe_writes(writes: dict[str, _Verdict], overall: _Verdict) -> str:
    """A line for the whole, and one for each write where they differ."""
    each = [f"`{_quote(name)}` {_TOLD[it]}" for name, it in writes.items()] if {*writes.values()} - {overall} else []
    return "\n".join([f"The change {_TOLD[overall]}", *each] if overall == "partial" or not each else each)


def _was_turned_away(answer: _Answer) -> bool:
    """An answer with no data counts as never run only where something in it shows a fault in the request."""
    # By the spec, only a request that was executed has the key `data`.
    has_data_key = "data" in answer.fields

    def blames_request(error: _ApiError) -> bool:
        code = str(error.details["code"])
        match error.fields:
            case {"locations": [{"line": int(line)}, *_]} if line > 0 and not has_data_key:
                return not re.search(_SERVER_FAULT, code)
        is_unlisted = re.fullmatch(r"PersistedQuery\w+", error.message)
        return bool(is_unlisted or (re.search(_REQUEST_FAULT, code) and not re.search(_SERVER_FAULT, code)))

    # graphql-ruby gives a fault in the document a path too, which starts at the operation.
    in_data = (it for it in answer.errors if it.path and not re.match(r"(mutation|fragment) \w", str(it.path[0])))
    if answer.is_server_fault or any(in_data):
        return False
    # A limit that the server met on its own way may have come after the write.
    is_on_its_way = any(re.search(_SERVER_FAULT, str(it.details["code"])) for it in answer.errors)
    if answer.status in (401, 403, 429) or (answer.is_throttled and not is_on_its_way):
        return True
    return all(map(blames_request, answer.errors)) if answer.errors else answer.status >= 400 and not has_data_key
