schema: examples/clinic/schema.graphql
documents: examples/clinic/operations/*.graphql
# Every output shares this, so that all describe the same tools.
config:
  scalarSchemas:
    _DateTime:
      # DataSpace drops a Z and would take a UTC time for a local one, so the tools refuse it.
      input: z.string().regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?$/, "Give the clinic's local time, with no Z or offset")
      output: "z.iso.datetime({ local: true })"
  # A tool is described here, by operation name, or by the comments in its .graphql file.
  tools:
    searchClinicByCity:
      description: Search clinics by city name
      variables:
        cityName: { description: "The city, or its first letters, in any case" }
generates:
  examples/clinic/dataspace-graphql.ts:
    plugins: [graphql-codegen-mcp]
  examples/clinic/python/dataspace_graphql.py:
    plugins: [graphql-codegen-mcp]
    config: { emit: pydantic }
  examples/clinic/mcp-contract.json:
    plugins: [graphql-codegen-mcp]
    config: { emit: contract }
  examples/clinic/permissions.json:
    plugins: [graphql-codegen-mcp]
    config: { emit: dataspace-permissions }
