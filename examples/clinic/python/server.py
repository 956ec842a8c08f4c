"""The clinic's generated query tools, served on stdio with the official MCP SDK."""

import json
import os
from typing import Any

import anyio
import httpx2
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from dataspace_graphql import OperationError, ToolDefinition, all_mcp_tools

API_URL = os.environ.get("CLINIC_API_URL", "http://127.0.0.1:4000/graphql")
# On stdio there is one user, whose token for the API comes from the environment.
API_TOKEN = os.environ.get("CLINIC_API_TOKEN")
TIMEOUT_SECONDS = 30

# This server knows no caller, so it leaves out the tools that need scopes or fill variables from one.
TOOLS = {it.name: it for it in all_mcp_tools if it.operation_type == "query" and not (it.scopes or it.bindings)}

# It follows no redirects, so the token goes to no other address.
api = httpx2.AsyncClient(headers={"authorization": f"Bearer {API_TOKEN}"} if API_TOKEN else {}, timeout=None)


async def execute(tool: ToolDefinition, arguments: dict[str, Any]) -> Any:
    """Gives the operation's checked `data`. An OperationError says what is wrong with the arguments or the answer."""
    variables = tool.read_arguments(arguments).model_dump(mode="json", by_alias=True, exclude_unset=True)
    request = {"query": tool.document_for(variables), "operationName": tool.operation_name, "variables": variables}
    # The client's own timeout would start again with each byte.
    with anyio.fail_after(TIMEOUT_SECONDS):
        response = await api.post(API_URL, json=request)
    return tool.read_response(response)


async def list_tools(_: ServerRequestContext[Any], __: types.PaginatedRequestParams | None) -> types.ListToolsResult:
    return types.ListToolsResult(
        tools=[
            types.Tool(
                name=tool.name,
                title=tool.title,
                description=tool.description,
                annotations=types.ToolAnnotations.model_validate(tool.annotations),
                input_schema=tool.input_schema,
                output_schema=tool.output_schema,
                _meta=tool.meta,
            )
            for tool in TOOLS.values()
        ]
    )


async def call_tool(_: ServerRequestContext[Any], params: types.CallToolRequestParams) -> types.CallToolResult:
    if params.name not in TOOLS:
        raise MCPError(types.INVALID_PARAMS, f"Unknown tool: {params.name}")
    try:
        data = await execute(TOOLS[params.name], params.arguments or {})
    except OperationError as error:
        return failure(str(error))
    except (TimeoutError, httpx2.HTTPError) as error:
        # Its message may quote the URL or a header.
        return failure(f"The API did not answer: {type(error).__name__}")
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=data)


def failure(message: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=message)], is_error=True)


async def main() -> None:
    server = Server("clinic", version="1.0.0", on_list_tools=list_tools, on_call_tool=call_tool)
    async with api, stdio_server() as (read_stream, write_stream):
        await server.run(read_stream, write_stream, server.create_initialization_options())


if __name__ == "__main__":
    anyio.run(main)
