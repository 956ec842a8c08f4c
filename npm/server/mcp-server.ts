// The SDK's server over our table of tools. One is made for each HTTP request, so nothing here grows with the table.
import { McpServer } from '@modelcontextprotocol/server';
import type { Caller } from '../runtime/index.js';
import { defaultInstructions } from './instructions.js';
import type { HandlerOptions } from './options.js';
import { createRegistries } from './registry/index.js';
import { settingsOf } from './settings.js';
import { dialogOf } from './tools/confirmation.js';
import type { Toolbox } from './tools/toolbox.js';

export function createMcpServerFactory(toolbox: Toolbox, options: HandlerOptions): (caller: Caller) => McpServer {
  const { name, version, instructions = defaultInstructions(toolbox.allowed) } = settingsOf(options);
  const besideGroups = 'groups' in options ? [{ register: options.register, runtime: undefined }] : [];
  const registrars = [...besideGroups, ...toolbox.groups].filter(({ register }) => register);

  function createMcpServer(caller: Caller): McpServer {
    const mcpServer = new McpServer({ name, version }, { instructions });
    const { server } = mcpServer;
    server.registerCapabilities({ tools: {} });
    server.setRequestHandler('tools/list', ({ params }) => toolbox.list(caller, params?.cursor));
    server.setRequestHandler('tools/call', ({ params }, request) =>
      toolbox.call({
        name: params.name,
        args: params.arguments ?? {},
        context: { caller, signal: request.mcpReq.signal, meta: request.mcpReq._meta, requestId: request.mcpReq.id },
        dialog: () => dialogOf(server, request),
      }),
    );
    if (registrars.length > 0) {
      const registryOf = createRegistries(mcpServer, caller);
      for (const { register, runtime } of registrars) register?.(registryOf(runtime), caller);
    }
    return mcpServer;
  }

  // A fault in `register` stops start-up, where it would otherwise fail every request.
  if (registrars.length > 0) createMcpServer({});
  return createMcpServer;
}
