class _OneOfModel(_InputModel):
    @pydantic.model_validator(mode="after")
    def _require_one_key(self) -> Any:
        if len(self.model_fields_set) != 1:
            keys = [str(field.alias) for field in type(self).model_fields.values()]
            raise ValueError(f"expected exactly one of the keys {', '.join(keys)}")
        return self


_models[_OneOf] = _OneOfModel
