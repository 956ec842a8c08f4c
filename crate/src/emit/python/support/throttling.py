# How APIs say "not now", with HTTP 429 and without it. The TypeScript runtime's throttling.ts is its twin.
_THROTTLED = (
    r"(?i)((API|REQUEST|USER).)?(THROTTL(ED|ING)|RATE.?LIMIT(ED|.?EXCEEDED|.?REACHED)?|TOO.?MANY.?REQUESTS)"
    r"(.?ERROR|.?EXCEPTION)?|429"
)
_CODE_KEY = r"(error|status|http|httpstatus)?(code|type|status)|error|classification"
# A message may quote what the caller sent, so only the words before any quotation count.
_LIMIT_REACHED = (
    r"""(?i)([^"'“`]|\b'\b)*\b(secondary rate|rate limit (exceeded|reached)|too many requests|status code 429)"""
)
# A 403 is either this or about credentials, so looser words are enough. But one may also refuse to change a limit.
_IS_HELD = r"(?i)rate[ _-]?limited|too many (requests|calls|attempts)|throttled|abuse detection"
_NAMES_LIMIT = r"(?i)(?<![a-z])(rate|request|call|api|usage|hourly|daily)[ _-]?(limit|quota)|ratelimit|throttling"
_IS_OVER = r"(?i)exceed|reach|exhaust|violat|trigger|blocked|\b(hit|over|past|due to|wait|later|slow|again)\b"
_MAX_SEARCHED_LENGTH = 2000


def _is_throttled(status: int, headers: dict[str, str], body: Any) -> bool:
    """`body` is the JSON, or else the text."""
    fields = body if isinstance(body, dict) else {}
    has_data = isinstance(fields.get("data"), dict)
    # A body with no data may be an error itself.
    if status == 429 or any(map(_says_throttled, [*_as_list(fields.get("errors")), None if has_data else fields])):
        return True
    if status != 403:
        return status == 200 and "retry-after" in headers and "errors" in fields and not has_data
    remaining = [it for name, it in headers.items() if re.match(r"(x-)?rate-?limit(-.+)?-remaining\b", name)]
    remaining += re.findall(r"\b(?:r|remaining)=(\d+)", headers.get("ratelimit", ""))
    if "retry-after" in headers or any(re.fullmatch(r"0(\.0+)?", it) for it in remaining):
        return True
    # An API may report on its limits in every answer, under keys that name them.
    words = "" if has_data else re.sub(r'"[\w-]+"\s*:(?!\s*true)', "", _as_text(body)[:_MAX_SEARCHED_LENGTH])
    return bool(re.search(_IS_HELD, words) or (re.search(_NAMES_LIMIT, words) and re.search(_IS_OVER, words)))


def _says_throttled(error: Any) -> bool:
    message = error.get("message") if isinstance(error, dict) else error
    if isinstance(message, str) and re.match(_LIMIT_REACHED, message[:_MAX_SEARCHED_LENGTH]):
        return True
    inner = [
        it for at in _values_at(error, "extensions") for it in _values_at(at, "http|response|exception|originalerror")
    ]
    holders = [error, *_values_at(error, "error|extensions"), *inner]
    codes = [code for holder in holders for code in _values_at(holder, _CODE_KEY) if isinstance(code, (str, int))]
    return any(re.fullmatch(_THROTTLED, str(code)) for code in codes)
