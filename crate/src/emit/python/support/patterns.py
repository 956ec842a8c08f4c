@functools.cache
def _matcher(pattern: str) -> Callable[[str], bool]:
    """Pydantic's engine takes linear time. Only a lookahead in a Zod expression or format needs `re`, marked `(?a)`."""
    if pattern.startswith("(?a)"):
        return lambda text: re.search(pattern, text) is not None
    adapter: pydantic.TypeAdapter[str] = pydantic.TypeAdapter(Annotated[str, pydantic.Field(pattern=pattern)])

    def matches(text: str) -> bool:
        try:
            # The engine takes no half of a surrogate pair.
            adapter.validate_python(re.sub("[\ud800-\udfff]", "\ufffd", text))
        except pydantic.ValidationError:
            return False
        return True

    return matches
