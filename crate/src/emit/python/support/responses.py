_MAX_LISTED = 10
_MAX_QUOTED_LENGTH = 500
_MAX_SHOWN_DATA_LENGTH = 100_000

_Path = tuple[Any, ...]


class OperationError(ValueError):
    """A call failed. Its text is written for a model, and `kind` is `rejected`, `graphql`, `http` or `result`."""

    def __init__(self, kind: str, *lines: str) -> None:
        super().__init__("\n".join(line for line in lines if line))
        self.kind = kind


def _has_value(value: Any) -> bool:
    if isinstance(value, dict):
        return any(key != "__typename" and _has_value(inner) for key, inner in value.items())
    return any(map(_has_value, value)) if isinstance(value, list) else value is not None


def _graphql_error(error: Any) -> tuple[_Path, str]:
    """Only the first line of its message and its code, since the rest may be a stack trace."""
    fields = error if isinstance(error, dict) else {"message": error}
    path, extensions = fields.get("path"), fields.get("extensions")
    code = extensions.get("code") if isinstance(extensions, dict) else None
    message = str(fields.get("message")).partition("\n")[0]
    return tuple(path) if isinstance(path, list) else (), f"{message} ({code})" if code else message


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def _other_data(data: Any) -> str:
    text = _compact(data)
    return f"The data that came with it: {text}" if _has_value(data) and len(text) <= _MAX_SHOWN_DATA_LENGTH else ""


class _Response:
    """Reads the API's answer to one operation."""

    def __init__(self, name: str, caution: str = "") -> None:
        self.name = name
        # What to add when it is not known whether the API ran the operation.
        self.caution = caution

    def read(self, body: Any, status: int) -> Any:
        fields = body if isinstance(body, dict) else {}
        data, errors = fields.get("data"), fields.get("errors")
        reported = [_graphql_error(error) for error in errors] if isinstance(errors, list) else []
        if isinstance(data, dict) and (reported or 200 <= status < 300):
            return self.accept(data, reported)

        is_unsure = status >= 500 or status in (408, 499) or (status < 400 and (not reported or "data" in fields))
        caution = self.caution if is_unsure or any(path for path, _ in reported) else ""
        if reported:
            raise self.failure(reported, caution)
        raise OperationError("http", f"{self.name} failed: the API answered HTTP {status} with no data.", caution)

    def accept(self, data: dict[str, Any], reported: list[tuple[_Path, str]]) -> Any:
        if reported:
            raise self.failure(reported, _other_data(data))
        return data

    def failure(self, reported: list[tuple[_Path, str]], *notes: str) -> OperationError:
        return OperationError("graphql", f"{self.name} failed: the API reported errors:", self.listed(reported), *notes)

    def key_name(self, key: Any) -> str:
        return str(key)

    def listed(self, entries: list[tuple[_Path, str]]) -> str:
        lines = [f"{'.'.join(map(self.key_name, path))}: {text}" if path else text for path, text in entries]
        more = [f"and {len(lines) - _MAX_LISTED} more"] if len(lines) > _MAX_LISTED else []
        return "\n".join(f"- {line[:_MAX_QUOTED_LENGTH]}" for line in lines[:_MAX_LISTED] + more)


# By the declaration of an operation's result, where a plain one will not do.
_responses: dict[Any, _Response] = {}
