# An API, or a gateway before it, often gives its reason in JSON that is no list of GraphQL errors.
_REASON_KEY = (
    r"(error|err|fault|status|user)?(messages?|msg|description|details?|reason|title|text|string|summary)|errors?|fault"
)
# As in `{ "error": { "errors": [{ "message": "…" }] } }`.
_MAX_REASON_DEPTH = 4
# A text with one of these quotes a page. `<token>` is not one.
_HTML = r"(?i)</[a-z]|<!doctype|<(html|head|body|script|style|meta|div|p|br|hr|h\d)\b|<[a-z]+ [a-z-]+="


def _reasons_in(value: Any, depth: int = 0) -> list[str]:
    if isinstance(value, str):
        text = (value.partition("<")[0] if re.search(_HTML, value) else value).strip()
        return [text] if text else []
    if depth >= _MAX_REASON_DEPTH:
        return []
    inner = value if isinstance(value, list) else _values_at(value, _REASON_KEY)
    return [reason for it in inner for reason in _reasons_in(it, depth + 1)]


def _values_at(value: Any, keys: str) -> list[Any]:
    """The pattern matches a key in any case, with or without `_` or `-`."""
    entries = value.items() if isinstance(value, dict) else ()
    return [inner for key, inner in entries if re.fullmatch(keys, re.sub("[_-]", "", key.lower()))]


def _errors_outside_list(body: Any) -> list[dict[str, Any]]:
    """What a failed answer says in place of a list of errors, as one error."""
    reasons = _reasons_in(body)
    errors = _explanation(body.get("errors")) if isinstance(body, dict) else None
    if isinstance(errors, dict) and not _reasons_in(errors):
        named = [(name, it) for name, said in errors.items() for it in _as_list(said) if isinstance(it, str)]
        reasons += [f"{name}: {reason}" for name, text in named for reason in _reasons_in(text)]
    holders = [it for outer in (body, *_values_at(body, _REASON_KEY)) for it in _as_list(outer)]
    given = [code for holder in holders for code in _values_at(holder, "(error)?code")]
    code = next((it for it in given if _is_number(it) or (isinstance(it, str) and not re.search(_HTML, it))), None)
    return [{"message": "; ".join(dict.fromkeys(reasons)), "code": code}] if reasons or code is not None else []


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
