def _keep_spellings(cls: Any, given: Any, handler: Callable[[Any], Any]) -> Any:
    """A Python type forgets how its value was written (`Z` or `+00:00`), so the model remembers."""
    model = handler(given)
    if model.__pydantic_private__ and isinstance(given, dict):
        declaration = next(_declaration_of[it] for it in type(model).__mro__ if it in _declaration_of)
        for field in _converted_fields(declaration):
            if field.key in given and all(map(_is_plain, _levels(given[field.key], sys.getrecursionlimit()))):
                pair = getattr(model, field.attribute), given[field.key]
                model._spellings[field.attribute] = copy.deepcopy(pair)
    return model


def _is_plain(values: list[Any]) -> bool:
    return all(it is None or isinstance(it, (str, int, float, list, dict)) for it in values)


@functools.cache
def _converted_fields(declaration: type) -> list[_Field]:
    fields = _fields(declaration).values()
    return [field for field in fields if any(isinstance(part, _ConvertedScalar) for part in field.parts)]


def _dump_as_spelled(self: Any, value: Any, handler: Callable[[Any], Any], info: Any) -> Any:
    pair = self._spellings.get(info.field_name)
    # Equal values can differ, as two times in different zones do.
    return pair[1] if pair and repr(pair[0]) == repr(value) else handler(value)


def _spelling_members(declaration: type) -> dict[str, Any]:
    converted = [field.attribute for field in _converted_fields(declaration)]
    if not converted:
        return {}
    keep: Any = classmethod(_keep_spellings)
    return {
        "_spellings": pydantic.PrivateAttr(default_factory=dict),
        "_keep": pydantic.model_validator(mode="wrap")(keep),
        "_dump": pydantic.field_serializer(*converted, mode="wrap", when_used="json")(_dump_as_spelled),
    }


_extensions.append(_spelling_members)
