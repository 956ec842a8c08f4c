"""Calls the tools of `tools.py` as docs/python.md says. Each line of stdin is a call, and each of stdout its ending."""

import json
import sys

import httpx2
import tools

client = httpx2.Client(trust_env=False)


def call(tool, arguments, endpoint, headers):
    variables = tool.read_arguments(arguments).model_dump(mode="json", by_alias=True, exclude_unset=True)
    request = {"query": tool.document_for(variables), "operationName": tool.operation_name, "variables": variables}
    return tool.read_response(client.post(endpoint, json=request, headers=headers))


for line in sys.stdin:
    name, *rest = json.loads(line)
    tool = next(it for it in tools.all_mcp_tools if it.name == name)
    try:
        data = call(tool, *rest)
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        ending = {"kind": "ok", "verdict": data.verdict, "text": text, "data": data}
    except tools.OperationError as error:
        ending = {"kind": error.kind, "verdict": error.verdict, "text": str(error)}
    print(json.dumps(ending), flush=True)
