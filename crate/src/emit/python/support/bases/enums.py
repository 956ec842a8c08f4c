class _Enum(str, enum.Enum):
    def __str__(self) -> str:
        return str.__str__(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        members = {member.value: member for member in cls}

        def check(value: Any) -> Any:
            if isinstance(value, str) and value in members:
                return members[value]
            raise ValueError(f"expected one of {', '.join(list(members)[:60])}{', ...' * (len(members) > 60)}")

        return _plain_schema(check)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        return {"type": "string", "enum": [member.value for member in cls]}
