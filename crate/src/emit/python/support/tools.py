# JSON Schema definitions as JSON text, from which each tool's $defs are assembled.
_definitions: dict[str, str] = {}


def _assemble(root: str, find: Callable[[str], str | None]) -> dict[str, Any]:
    keys: list[str] = []

    def note_reference(node: dict[str, Any]) -> dict[str, Any]:
        if isinstance(node.get("$ref"), str):
            keys.append(node["$ref"].removeprefix("#/$defs/").split("/")[0])
        return node

    schema: dict[str, Any] = json.loads(root, object_hook=note_reference)
    definitions = {}
    for key in keys:
        if key not in definitions and (text := find(key)):
            definitions[key] = json.loads(text, object_hook=note_reference)
    return {**schema, "$defs": definitions} if definitions else schema


def _with_top_level_in_place(root: str, find: Callable[[str], str | None]) -> str:
    """Some clients send a bare `$ref` as JSON text, and some model APIs refuse a `type` beside one."""
    schema = json.loads(root)
    for argument in schema["properties"].values():
        value = argument.get("anyOf", [argument])[0]
        if text := find(value.pop("$ref", "").removeprefix("#/$defs/")):
            definition = json.loads(text)
            descriptions = "\n".join(it["description"] for it in (value, definition) if "description" in it)
            value |= definition | ({"description": descriptions} if descriptions else {})
    return json.dumps(schema)


class ToolDefinition:
    """A query or a mutation as an MCP tool."""

    def __init__(
        self,
        variables: type[pydantic.BaseModel],
        result: type[pydantic.BaseModel],
        document: str,
        *,
        name: str,
        title: str,
        description: str | None = None,
        operation_type: Literal["query", "mutation"],
        operation_name: str,
        annotations: str,
        meta: str = "null",
        scopes: str = "[]",
        bindings: str = "[]",
        omissions: str = "[]",
        pages: str = "[]",
        cut: str = "{}",
        input_schema: str,
        output_schema: str | None = None,
        decode: Callable[[Any], Any] | None = None,
    ) -> None:
        self.name, self.title, self.description = name, title, description
        self.operation_type: Literal["query", "mutation"] = operation_type
        self.operation_name, self.document = operation_name, document
        self.annotations: dict[str, Any] = json.loads(annotations)
        self.meta: dict[str, Any] | None = json.loads(meta)
        self.scopes: tuple[str | tuple[str, ...], ...] = tuple(
            entry if isinstance(entry, str) else tuple(entry["anyOf"]) for entry in json.loads(scopes)
        )
        self.bindings: tuple[dict[str, Any], ...] = tuple(json.loads(bindings))
        self._omissions: list[list[Any]] = json.loads(omissions)
        self._pages: list[tuple[str, str, str | None, int]] = json.loads(pages)
        self._cut: dict[str, str] = json.loads(cut)
        self._variables, self._result, self._decode = variables, result, decode
        self._input_schema, self._output_schema = input_schema, output_schema

    def __repr__(self) -> str:
        return f"<ToolDefinition {self.name}>"

    @property
    def variables_model(self) -> type[pydantic.BaseModel]:
        return _model(self._variables)

    @property
    def result_model(self) -> type[pydantic.BaseModel]:
        return _model(self._result)

    @functools.cached_property
    def input_schema(self) -> dict[str, Any]:
        def find(key: str) -> str | None:
            return _definitions.get(f"input {key} {self._cut.get(key, '')}".rstrip())

        # A client profile's schema is written whole.
        written: dict[str, Any] = json.loads(self._input_schema)
        return written if "$defs" in written else _assemble(_with_top_level_in_place(self._input_schema, find), find)

    @functools.cached_property
    def output_schema(self) -> dict[str, Any] | None:
        def find(key: str) -> str | None:
            return _definitions.get(f"output {key}") or _definitions.get(f"output {key} of {self.operation_name}")

        return None if self._output_schema is None else _assemble(self._output_schema, find)

    def read_arguments(self, arguments: dict[str, Any]) -> pydantic.BaseModel:
        """The variables that a call's arguments mean. Raises an OperationError if they are wrong."""
        reader = _ArgumentReader(self._decode)
        variables: pydantic.BaseModel = reader.read(self._variables, arguments)
        if reader.problems:
            what = f"Invalid arguments for {self.name}. Correct them and call again:"
            raise OperationError("arguments", what, _bulleted(reader.problems, lambda it: _at_path(*it)))
        for first, last, before, size in self._pages:
            # The default of `first` gives way to `last` when a call goes backward.
            names = {field.alias or name: name for name, field in type(variables).model_fields.items()}
            given = variables.model_dump(by_alias=True, exclude_unset=True)
            if first not in given and (given.get(last) is not None or (last not in given and given.get(before or ""))):
                variables = variables.model_copy(update={names[first]: None, names[last]: given.get(last, size)})
        return variables

    def document_for(self, variables: typing.Mapping[str, Any]) -> str:
        """The text to send with these variables. It lacks the optional objects that they would leave empty."""
        for binding in self.bindings:
            # Also for an optional variable: without its filter, the API might return everyone's rows.
            name, is_fixed = binding["variable"], "value" in binding["from"]
            if name not in variables or (not is_fixed and variables[name] in (None, "")):
                raise ValueError(f"{self.name} needs ${name} from {_compact(binding['from'])}. Add it to the variables")
        text, kept, position = self.document.encode("utf-16-le"), b"", 0
        for start, end, *names in self._omissions:
            if 2 * start >= position and not any(name in variables for name in names):
                kept, position = kept + text[position : 2 * start], 2 * end
        return (kept + text[position:]).decode("utf-16-le")

    def read_response(
        self, response: Any, status: int = 200, *, url: str = "", headers: typing.Mapping[str, str] | None = None
    ) -> _ToolData:
        """The checked data, without the request's credentials. Raises an OperationError for an error or a refusal.

        It takes a response of HTTPX or Requests, or else a body and its status with the request's URL and headers.
        """
        answered = {}
        if hasattr(response, "status_code"):
            answered = {name.lower(): value for name, value in response.headers.items()}
            request = [*response.history, response][0].request
            response, status, url, headers = response.content, response.status_code, str(request.url), request.headers
        reader = _responses.get(self._result) or _Response(self._result, self.name)
        return reader.read(response, status, _Secrets(url, headers or {}), answered)
