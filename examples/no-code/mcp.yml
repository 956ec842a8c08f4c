# yaml-language-server: $schema=node_modules/graphql-codegen-mcp/mcp.schema.json
# The server that a team deploys: on HTTP, for people who sign in.
schema: schema.graphql
documents: operations/*.graphql
config:
  tools:
    refund: { scopes: [orders:refund] }
server:
  name: shop
  endpoint: ${API_URL}
  headers:
    authorization: Bearer ${API_TOKEN}
  mutations: [Refund]
  confirm: true
  host: ${LISTEN_HOST:-127.0.0.1}
  port: ${PORT:-3000}
  drainDelayMs: ${DRAIN_DELAY_MS:-0}
  auth:
    issuer: ${ISSUER}
    audience: ${MCP_URL}
