// `mcp.yml` as a type. All but the keys of the file's own come from the types of `serve` and of the plugin.
import type { McpPluginConfig } from '../../npm/engine/config.js';
import type { ServeOptions, ToolGroup } from '../../npm/server/options.js';

/** A path, a pattern or a URL, alone or as the key of its options. */
type Pointer = string | Record<string, unknown>;

interface Origin {
  /** The API's schema: a file of SDL or introspection JSON, a pattern, a URL, or a list of them. */
  schema?: Pointer | Pointer[];
  /** The operations that become tools: a file, a pattern, or a list of them. */
  documents?: Pointer | Pointer[];
  /** How the operations become tools. These are the plugin's options, as in codegen.yml. */
  config?: Omit<McpPluginConfig, 'emit'> & {
    /** `false` keeps the schema's own order of types and fields. */
    sort?: boolean;
  };
  /** A file that `emit: manifest` wrote, in place of `schema`, `documents` and `config`. */
  manifest?: string;
}

type Data<Options> = Omit<Options, 'tools' | 'schema' | 'groups'>;

export type File = Origin & {
  /** How the tools are served. A value may hold environment variables, as `${NAME}` or `${NAME:-default}`. */
  server: Data<Extract<ServeOptions, ToolGroup>> & {
    /** Several APIs, each with its own `endpoint` and its own `schema` and `documents`, or `manifest`. */
    groups?: (Data<ToolGroup> & Origin)[];
  };
};
