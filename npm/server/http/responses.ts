/** The code that the SDK's transports give to a request that they turn away. */
const REFUSED = -32000;

/** An HTTP error with a body that MCP clients can show. */
export function errorResponse(status: number, message: string, code: number = REFUSED): Response {
  return Response.json({ jsonrpc: '2.0', error: { code, message }, id: null }, { status });
}
