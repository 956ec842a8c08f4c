schema: examples/clinic/schema.graphql
documents: examples/clinic/operations/*.graphql
generates:
  examples/clinic/dataspace-graphql.ts:
    plugins: [graphql-codegen-mcp]
    config:
      scalarSchemas:
        _DateTime: "z.iso.datetime({ local: true })"
      # A tool is described here, by operation name, or by the comments in its .graphql file.
      tools:
        searchClinicByCity:
          description: Search clinics by city name
          variables:
            cityName: { description: "The city, or its first letters, in any case" }
