// `serve` with its defaults, on a compiled module.
import { serve } from 'graphql-codegen-mcp/server';

const [module, endpoint] = process.argv.slice(2);
const { allMcpTools } = await import(module);
await serve({ tools: allMcpTools, endpoint });
