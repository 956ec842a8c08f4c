// The SDK's `registerResource` and `registerPrompt`, with more in the context that their callbacks get.
import type {
  GetPromptResult,
  InputRequiredResult,
  McpServer,
  ReadResourceResult,
  RegisteredPrompt,
  RegisteredResource,
  RegisteredResourceTemplate,
  ResourceTemplate,
  ServerContext,
  StandardSchemaWithJSON,
  Variables,
} from '@modelcontextprotocol/server';
import type * as z from 'zod/v4';
import type { Caller } from '../../runtime/index.js';
import type { ToolContext } from '../define-tool/index.js';

/** It runs once at start-up, then for each HTTP request or stdio connection. */
export type Register = (server: Registry, caller: Caller) => void;

/** The SDK's context, and what a tool's handler gets. This `execute` sends only queries. */
export type RegistryContext = ServerContext & Pick<ToolContext, 'execute' | 'caller' | 'signal'>;

type Callback<Given extends unknown[], Result> = (
  ...parameters: [...Given, context: RegistryContext]
) => Result | InputRequiredResult | Promise<Result | InputRequiredResult>;

export type ResourceConfig = Parameters<McpServer['registerResource']>[2];

export type PromptConfig<Args> = Omit<Parameters<McpServer['registerPrompt']>[1], 'argsSchema'> & { argsSchema?: Args };

/** What `register` gets. It has no `registerTool`, whose tool would escape the policy. */
export interface Registry {
  registerResource(
    name: string,
    uri: string,
    config: ResourceConfig,
    read: Callback<[uri: URL], ReadResourceResult>,
  ): RegisteredResource;
  registerResource(
    name: string,
    template: ResourceTemplate,
    config: ResourceConfig,
    read: Callback<[uri: URL, variables: Variables], ReadResourceResult>,
  ): RegisteredResourceTemplate;
  registerPrompt(name: string, config: PromptConfig<undefined>, get: Callback<[], GetPromptResult>): RegisteredPrompt;
  registerPrompt<Args extends StandardSchemaWithJSON>(
    name: string,
    config: PromptConfig<Args>,
    get: Callback<[args: StandardSchemaWithJSON.InferOutput<Args>], GetPromptResult>,
  ): RegisteredPrompt;
  registerPrompt<Shape extends Record<string, z.ZodType>>(
    name: string,
    config: PromptConfig<Shape>,
    get: Callback<[args: z.output<z.ZodObject<Shape>>], GetPromptResult>,
  ): RegisteredPrompt;
}
