"""Signs in to a server with the official client, makes the calls on stdin, and prints what came of them."""

import asyncio
import json
import sys
from typing import Any

import httpx2
from mcp import Client, types
from mcp.client.oauth import ClientCredentialsAuth
from mcp.client.streamable_http import streamable_http_client


async def main(given: dict[str, Any]) -> None:
    questions: list[str] = []

    async def ask(_: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        questions.append(params.message)
        if given["approvals"].pop(0):
            return types.ElicitResult(action="accept", content={"approve": True})
        return types.ElicitResult(action="decline")

    auth = ClientCredentialsAuth(given["url"], **given["account"])
    async with httpx2.AsyncClient(auth=auth) as http:
        transport = streamable_http_client(given["url"], http_client=http)
        async with Client(transport, mode=given["mode"], elicitation_callback=ask) as client:
            tools = [tool.name for tool in (await client.list_tools()).tools]
            results = [await client.call_tool(name, arguments) for name, arguments in given["calls"]]
            version = client.protocol_version

    dumped = [result.model_dump(mode="json", by_alias=True) for result in results]
    json.dump({"version": version, "tools": tools, "questions": questions, "results": dumped}, sys.stdout)


asyncio.run(main(json.load(sys.stdin)))
