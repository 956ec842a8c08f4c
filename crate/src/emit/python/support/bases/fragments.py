# Each fragment's text, then the names of those that it spreads.
_fragments: dict[str, tuple[str, ...]] = {}


def _document(text: str, *spreads: str) -> str:
    """The operation, then the fragments that it reaches in order of name."""
    reached, pending = set(), list(spreads)
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending += _fragments[name][1:]
    return "\n\n".join([text, *(_fragments[name][0] for name in sorted(reached))])
