_MAX_LISTED = 10
_MAX_QUOTED_LENGTH = 500
_MAX_DETAILS_LENGTH = 1000
_MAX_SHOWN_DATA_LENGTH = 100_000
_NO_MESSAGE = "no message was given"

_Verdict = Literal["applied", "unconfirmed", "partial", "refused", "unknown", "not-run"]


class OperationError(ValueError):
    """A call failed. Its text is written for a model."""

    def __init__(self, kind: str, *lines: str, verdict: _Verdict = "not-run") -> None:
        super().__init__("\n".join(line for line in lines if line))
        self.kind = kind
        """`arguments`, `http`, `response`, `graphql`, `rejected` or `result`."""
        self.verdict: _Verdict = verdict
        """What became of the write. A query's is `not-run`, since it has none."""


class _ToolData(dict[str, Any]):
    """A tool's result."""

    verdict: _Verdict | None = None
    """A write's is `applied` or `unconfirmed`."""


class _ApiError:
    """One of an answer's errors. It is lenient, because an error that breaks the spec's format is still an error."""

    def __init__(self, error: Any) -> None:
        self.fields = error if isinstance(error, dict) else {"message": error}
        message, path, extensions = map(self.fields.get, ("message", "path", "extensions"))
        self.message = message if isinstance(message, str) else ": ".join(_reasons_in(self.fields))
        self.path = _own_names(path if isinstance(path, list) else [])
        # Some APIs give the code beside the extensions.
        keys = ("code", "errorCode", "type", "errorType")
        code = next((self.fields[key] for key in keys if key in self.fields), None)
        self.details = {"code": code, **(extensions if isinstance(extensions, dict) else {})}

    def describe(self, secrets: _Secrets) -> str:
        message, path, details = secrets.out_of_error([self.message, list(self.path), self.details])
        details = _shortest(_explanation(details) or {})
        label = f" ({_as_text(details.pop('code'))})" if "code" in details else ""
        text = (_quote(_without_internals(message)) or _NO_MESSAGE) + label
        return _at_path(path, f"{text} {_compact(details)}" if details else text)


class _Answer:
    """What the API sent back, and the secrets of the request."""

    def __init__(self, body: Any, status: int, secrets: _Secrets, headers: dict[str, str] | None = None) -> None:
        self.status, self.secrets = status, secrets
        self.fault = "its body has no data"
        self.json = None
        try:
            body = body.decode("utf-8-sig") if isinstance(body, bytes) else body
            self.json = body = _parse_answer(body) if isinstance(body, str) else body
        except ValueError as error:
            self.fault = f"its body is not {'UTF-8' if isinstance(error, UnicodeError) else 'JSON'}"
        self.fields = body if isinstance(body, dict) else {}
        self.data: Any = self.fields.get("data")
        errors = self.fields.get("errors")
        self.errors = list(map(_ApiError, errors)) if isinstance(errors, list) else []
        if errors is not None and not isinstance(errors, list):
            self.data, self.fault = None, "its `errors` is not a list"
        self.is_throttled = _is_throttled(status, headers or {}, body)
        # 408 and 499 come from a proxy that has passed the request on, and stopped waiting.
        self.is_server_fault = status >= 500 or status in (408, 499)
        self.advice_to_wait = "Try again later." if self.is_throttled or self.is_server_fault else ""

    def listed(self, errors: list[_ApiError]) -> str:
        return _bulleted(errors, lambda error: error.describe(self.secrets))

    def reasons(self) -> str:
        """What it says in place of a list of errors. Secrets go first, since a cut one would not be recognized."""
        errors = [_ApiError(it) for it in _errors_outside_list(self.secrets.out_of_error(self.json))]
        return f" It said:\n{self.listed(errors)}" if errors else ""

    def beside(self, data: Any) -> str:
        if not _has_value(data):
            return ""
        text = _compact(self.secrets.out_of_error(data))
        is_shown = len(text) <= _MAX_SHOWN_DATA_LENGTH
        return f"The data that came with it{f': {text}' if is_shown else ' is too large to show.'}"


class _Response:
    """Reads the API's answer to one operation."""

    def __init__(self, result: type, name: str) -> None:
        self.result, self.name = result, name

    def read(self, body: Any, status: int, secrets: _Secrets, headers: dict[str, str]) -> _ToolData:
        try:
            return self.read_answer(_Answer(_well_formed(body), status, secrets, headers))
        except RecursionError:
            what = f"{self.name} failed: the API answered HTTP {status}, but its body is nested too deeply."
            raise self.failure(_Answer(None, 200, secrets), "response", what) from None

    def read_answer(self, answer: _Answer) -> _ToolData:
        answered = f"{self.name} failed: the API answered HTTP {answer.status}"
        if answer.errors and not isinstance(answer.data, dict):
            raise self.failure(answer, "graphql", self.reported(answer), answer.advice_to_wait)
        is_usable = isinstance(answer.data, dict)
        if not answer.errors and (not 200 <= answer.status < 300 or (answer.is_throttled and not is_usable)):
            advice = "The server's owner should check its endpoint and headers."
            if answer.status in (401, 403):
                advice = "It refused the credentials, so calling again will not help."
            limit = " Its rate limit was reached." if answer.is_throttled and answer.status != 429 else ""
            raise self.failure(answer, "http", f"{answered}.{limit}{answer.reasons()}", answer.advice_to_wait or advice)
        if not is_usable:
            reasons = answer.reasons()
            advice = "" if reasons else "The server's owner should check that its endpoint is a GraphQL API."
            raise self.failure(answer, "response", f"{answered}, but {answer.fault}.{reasons}", advice)

        answer.data = _with_nulls([_ValueType(self.result)], answer.data)
        data, verdict, note = self.judge(answer)
        reader = _AnswerReader(answer.secrets)
        result = _ToolData({**({"__note": note} if note else {}), **reader.read([_ValueType(self.result)], data, ())})
        if reader.problems:
            what = f"The API's result for {self.name} does not match the operation (HTTP {answer.status}):"
            problems = _bulleted(reader.problems, lambda it: _quote(answer.secrets.out_of_error(_at_path(*it))))
            advice = "If the schema has changed, the server's owner should regenerate."
            raise self.failure(answer, "result", f"{what}\n{problems}", advice)
        for place, what in sorted(reader.drift):
            _log_drift(self.name, place, what)
        result.verdict = verdict
        return result

    def judge(self, answer: _Answer) -> tuple[Any, _Verdict | None, str]:
        """The data, a write's verdict, and a note for the model. It raises for errors and refusals."""
        if answer.errors:
            raise OperationError("graphql", self.reported(answer), answer.advice_to_wait, answer.beside(answer.data))
        return answer.data, None, ""

    def failure(self, answer: _Answer, kind: str, what: str, advice: str = "") -> OperationError:
        """For an answer with no usable data."""
        return OperationError(kind, what, advice)

    def reported(self, answer: _Answer) -> str:
        return f"{self.name} failed: the API reported errors (HTTP {answer.status}):\n{answer.listed(answer.errors)}"


# By the declaration of an operation's result, where a plain one will not do.
_responses: dict[Any, _Response] = {}


def _own_names(path: Sequence[Any]) -> _Path:
    """Without the prefix of the fields that the engine added."""
    return tuple(re.sub("^_mcp_+", "", key) if isinstance(key, str) else key for key in path)


def _fields_of(value: dict[str, Any]) -> dict[str, Any]:
    return {key: inner for key, inner in value.items() if key not in ("__typename", "_mcp_typename")}


def _has_value(value: Any) -> bool:
    """Whether there is anything in it but nulls and the names of types."""
    if isinstance(value, dict):
        return any(map(_has_value, _fields_of(value).values()))
    return any(map(_has_value, value)) if isinstance(value, list) else value is not None


def _shortest(details: dict[str, Any]) -> dict[str, Any]:
    """As many of the details as there is room for. The short ones, such as a code, get it first."""
    texts = {key: _quote(_as_text(value)) for key, value in details.items()}
    room = _MAX_DETAILS_LENGTH
    for key in sorted(texts, key=lambda key: len(key + texts[key])):
        if (room := room - len(key + texts[key])) < 0:
            del texts[key]
    return {key: details[key] if text == _as_text(details[key]) else text for key, text in texts.items()}


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else _compact(value)


def _quote(text: str) -> str:
    return text if len(text) <= _MAX_QUOTED_LENGTH else f"{text[:_MAX_QUOTED_LENGTH]}…"


def _at_path(path: Sequence[Any], text: str) -> str:
    return f"{_quote('.'.join(map(str, path)))}: {text}" if path else text


def _bulleted(items: Sequence[Any], describe: Callable[[Any], str]) -> str:
    more = [f"and {len(items) - _MAX_LISTED} more"] if len(items) > _MAX_LISTED else []
    return "\n".join(f"- {line}" for line in [*map(describe, items[:_MAX_LISTED]), *more])
