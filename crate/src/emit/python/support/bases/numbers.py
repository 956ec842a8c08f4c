def _number(minimum: float = -math.inf, maximum: float = math.inf, *, whole: bool = False) -> _Check:
    """JSON has one kind of number, so 1 is a Float and 1.0 is an Int."""
    if whole:
        minimum, maximum = max(minimum, -(2**31)), min(maximum, 2**31 - 1)

    def check(value: Any) -> Any:
        if not _is_number(value) or (whole and value % 1):
            raise ValueError("expected an integer" if whole else "expected a number")
        if not minimum <= value <= maximum:
            raise ValueError(f"expected at least {minimum}" if value < minimum else f"expected at most {maximum}")
        return int(value) if whole else value

    bounds = {key: bound for key, bound in [("minimum", minimum), ("maximum", maximum)] if math.isfinite(bound)}
    return _Check(check, {"type": "integer" if whole else "number", **bounds})


_Int = Annotated[int, _number(whole=True)]
_Float = Annotated[float, _number()]
