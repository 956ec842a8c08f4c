if TYPE_CHECKING:
    _OneOf = pydantic.BaseModel
else:

    class _OneOf(_Declaration): ...
