# An API's errors may hold its insides: stack traces, file paths and SQL. None of that is for a model.
_HIDDEN_KEY = r"stack|(stack|back)?traces?|traceback|sql.*|debug.*|internal(query)?|bindings|parameters|drivererror"
# Under these keys, text is the API's own. A list or an object is what it says of an argument with that name.
_HIDDEN_TEXT_KEY = r"query|statement|file|filename|routine"
_STACK_TRACE = (
    r"\bat (async |new )?[\w$.<>\[\]`/]+( \[as \w+\])? ?"
    r"\([^()\n]*(\.[a-z]+:\d+|[a-z>]\d*:\d+:\d+|Native Method|<anonymous>)(:\d+)?\)"
    r"|\bat (file://|node:|[A-Z]:\\|/)\S+:\d+"
    r"|\n\s+at ([\w$.<>`]+\(|async Promise\.)"
    r"|\n\s+\(\w+ [\d.]+\) \S+:\d+"
    r"|(?<![\w./@-])[\w./@-]+\.rb:\d+:in\b"
    r'|Traceback \(most recent call last\)|File "[^"\n]+", line \d+'
    r"|Stack trace:|#\d+ /\S+\(\d+\)"
    r"|goroutine \d+ \["
    r"|(?<![\w:/.])/[\w./@-]+\.(rb|go|php|py|rs|exs?|[cm]?[jt]s):\d+"
)
# "Select a plan from the list" is no SQL: a statement is in capitals, or has a sign that prose has not.
_SQL = (
    r"\b(SELECT\s[\s\S]*?\sFROM\s|INSERT INTO\s|DELETE FROM\s|UPDATE\s+\S+\s+SET\s)"
    r'|\bselect\s+(distinct\s+)?(\*|count\(|["`][\w.]+["`][.,]|\w+\.[\w*]'
    r'|[\w"`, ]+?\sfrom\s+\S+\s+(where\s+\S+\s*[=<>]|limit \d))'
    r"|\b(insert into\s+\S+\s*(\(|values)|update\s+\S+\s+set\s+\S+\s*="
    r'|delete from\s+(["`]|\S+\s+where\s+\S+\s*[=<>]))'
)
# Prisma shows its caller's file and source first, and the cause on the last line.
_SOURCE_BEFORE_CAUSE = r"^\s*Invalid `[^`\n]+` invocation[\s\S]*\n(?=[A-Z])"
_MAX_READ_LENGTH = 4000


def _without_internals(whole: str) -> str:
    """The text up to its stack trace, and without its SQL. Query builders put the cause after that and a dash."""
    text = re.sub(_SOURCE_BEFORE_CAUSE, "", whole[:_MAX_READ_LENGTH])
    if trace := re.search(_STACK_TRACE, text, re.ASCII):
        text = text[: trace.start()].rstrip()
    if not (statement := re.search(_SQL, text, re.ASCII)):
        return text
    cause = text.rfind(" - ")
    return f"{text[: statement.start()]}[SQL]{_without_internals(text[cause:]) if cause > statement.start() else ''}"


def _explanation(value: Any) -> Any:
    """The part of an error's details that explains it, or None if nothing is left."""
    if isinstance(value, list):
        return [item for item in map(_explanation, value) if item is not None] or None
    if isinstance(value, dict):
        kept = {key: _explanation(inner) for key, inner in value.items() if not _is_internal(key, inner)}
        return {key: inner for key, inner in kept.items() if inner is not None} or None
    return (_without_internals(value) or None) if isinstance(value, str) else value


def _is_internal(key: str, value: Any) -> bool:
    pattern = f"{_HIDDEN_KEY}|{_HIDDEN_TEXT_KEY}" if isinstance(value, str) else _HIDDEN_KEY
    return re.fullmatch(pattern, re.sub("[_-]", "", key.lower())) is not None
