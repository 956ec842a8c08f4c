# The last word says what a value is: `x-auth-role` holds a role, and `x-api-key-id` an id.
_CREDENTIAL_NAME = (
    r"(?i)(auth|authori[sz]ation|authentication|(?<!idempotency)(?<!idempotency.)key|token|secret|password|passwd"
    r"|passphrase|passcode|pwd|credentials?|cookies?|session|sess(ion)?.?id|signature|jwt|bearer|assertion"
    r"|(?<![a-z])(pass|sid|sig))([-_]?v?\d+)?$"
)
_BEARER_OR_JWT = r"(?i)bearer |eyJ[\w-]+\.[\w-]+\."
# A shorter value, such as the `1` of `x-use-auth: 1`, is a setting.
_MIN_CREDENTIAL_LENGTH = 4
# A shorter value, such as `user`, is likely to occur by chance.
_DISTINCTIVE_LENGTH = 8
_REDACTED = "[redacted]"


class _Secrets:
    """What a request held that a model must not see, should the API repeat it."""

    def __init__(self, url: str, headers: typing.Mapping[str, str]) -> None:
        address = urllib.parse.urlsplit(url)
        named = [(name.lower(), it.decode("latin-1") if isinstance(it, bytes) else it) for name, it in headers.items()]
        named += re.findall(r'(?:^|;)\s*([^=;\s]+)="?([^;"]*)', dict(named).get("cookie", ""))
        named += urllib.parse.parse_qsl(address.query)
        values = [value for _, value in named]
        whole = [it for name, it in named if re.search(_CREDENTIAL_NAME, name) or re.match(_BEARER_OR_JWT, it)]
        credentials = [part for it in whole for part in _quotable(it) if len(part) >= _MIN_CREDENTIAL_LENGTH]
        words = re.findall(r"[\w.~+%-]+", " ".join([*values, address.path, address.query]), re.ASCII)
        self.in_errors = _pattern_of([*credentials, *filter(_could_be_key, values + words)])
        # What could be a key could as well be an id, which a record must keep. But the whole path is the way in.
        sure = [*credentials, *filter(_could_be_key, [address.path])]
        self.in_data = _pattern_of([it for it in sure if len(it) >= _DISTINCTIVE_LENGTH])

    def out_of_error(self, value: Any) -> Any:
        def redact(leaf: Any) -> Any:
            if isinstance(leaf, str):
                return re.sub(self.in_errors, _REDACTED, leaf)
            return _REDACTED if _is_number(leaf) and re.search(self.in_errors, str(leaf)) else leaf

        return _map_leaves(redact, value)

    def out_of_data(self, value: Any, stand_in: Any = _REDACTED) -> Any:
        return _map_leaves(lambda it: re.sub(self.in_data, stand_in, it) if isinstance(it, str) else it, value)


def _could_be_key(text: str) -> bool:
    """It has 20 letters or digits in a row, or 8 that mix the two."""
    return any(len(run) >= 20 or not (run.isalpha() or run.isdigit()) for run in re.findall("[a-zA-Z0-9]{8,}", text))


def _quotable(value: str) -> list[str]:
    """The value, and what an API may quote alone: a token without its scheme, or a decoded password."""
    if not (parts := re.fullmatch(r"([\w-]+) +(.+)", value)):
        return [value]
    try:
        pair = base64.b64decode(parts[2]).decode(errors="replace") if parts[1].lower() == "basic" else ""
    except ValueError:
        pair = ""
    user, _, password = pair.partition(":")
    # With no password, the user name is an API key.
    return [value, parts[2], pair, password or user]


def _pattern_of(secrets: list[str]) -> str:
    spellings = {it for text in secrets for it in (text, urllib.parse.quote(text, "!*'()"), _compact(text)[1:-1])}
    # Longest first, so that a secret that starts with another goes whole.
    alternatives = [
        re.escape(it) if len(it) >= _DISTINCTIVE_LENGTH else f"(?<![A-Za-z0-9]){re.escape(it)}(?![A-Za-z0-9])"
        for it in sorted(spellings, key=len, reverse=True)
    ]
    return "|".join(alternatives) or r"\A(?!)"
