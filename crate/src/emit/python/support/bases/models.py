# The models come first, after the little that they are made of. The code that checks values, and the tools, follow.
_imported = set(globals())


class _Declaration:
    """Pydantic takes about a millisecond to create a class, so each model is made from its declaration on first use."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return _plain_schema(lambda value: _model(cls).__pydantic_validator__.validate_python(value))

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        return _json_schema_of(cls, handler)


_T = typing.TypeVar("_T")
_Id = Annotated[str, "ID"]
# A member that an interface or a union gains later may lack some of these fields.
_KnownMembers = Annotated[_T, "known members"]

if TYPE_CHECKING:
    _Input = pydantic.BaseModel
    _Result = pydantic.BaseModel
    _Omissible: typing.TypeAlias = _T | None
else:

    class _Input(_Declaration): ...

    class _Result(_Declaration): ...

    class _Omissible:
        """Reads as None when it was left out, and does not take None."""

        def __class_getitem__(cls, item):
            return item
