# yaml-language-server: $schema=node_modules/graphql-codegen-mcp/mcp.schema.json
# The server that one person runs: on stdio, with their own token, and only for reading.
schema: schema.graphql
documents: operations/order.graphql
server:
  name: shop
  endpoint: ${API_URL}
  headers:
    authorization: Bearer ${API_TOKEN}
