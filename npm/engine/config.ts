// The build writes these from crate/src/options/declared.rs.
import type { Engine } from '#wasm';

/** The plugin's options, for `codegen.ts`. docs/plugin.md describes each. */
export type McpPluginConfig = Engine.McpPluginConfig;
export type ToolOptions = Engine.ToolOptions;
export type VariableOptions = Engine.VariableOptions;
export type Finding = Engine.Finding;
export type ScalarSchema = Engine.ScalarSchema;
export type NamingFunction = Engine.NamingFunction;
