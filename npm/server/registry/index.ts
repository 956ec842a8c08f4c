// What can be checked of resources and prompts without the SDK.
import * as z from 'zod/v4';
import { once, optionsObject, parseOptions } from '../../support/index.js';
import type { PromptConfig, Register, Registry, ResourceConfig } from './types.js';

export type { Register, Registry, RegistryContext } from './types.js';

/** The SDK checks the values, but would ignore a misspelt `scopeChallenge`. The compiler holds the keys to its types. */
const configSchemas = once(() => {
  const any = z.unknown().optional();
  const shared = { title: any, description: any, icons: any, scopeChallenge: any, _meta: any };
  const resource = { ...shared, mimeType: any, size: any, annotations: any, cacheHint: any };
  return {
    registerResource: optionsObject<Record<keyof ResourceConfig, typeof any>>(resource),
    registerPrompt: optionsObject<Record<keyof PromptConfig<unknown>, typeof any>>({ ...shared, argsSchema: any }),
  };
});

export function checkConfig(method: keyof Registry, name: string, config: unknown): void {
  parseOptions(`${method}: ${name}`, configSchemas()[method], config);
}

/** Finds the faults of each `register` at start-up, for a caller that cannot wait for the SDK to load. */
export function checkRegisters(registers: readonly Register[]): void {
  const taken = new Set<string>();
  function add(method: keyof Registry, name: string, config: unknown, key: string): object {
    checkConfig(method, name, config);
    if (taken.has(key)) throw new TypeError(`${method}: ${key} is already registered.`);
    taken.add(key);
    const free = (): void => void taken.delete(key);
    return { enable() {}, disable() {}, update: free, remove: free };
  }
  const registry = {
    registerResource: (name: string, at: unknown, config: unknown) =>
      add('registerResource', name, config, typeof at === 'string' ? `the resource ${at}` : `the template ${name}`),
    registerPrompt: (name: string, config: unknown) => add('registerPrompt', name, config, `the prompt ${name}`),
  };
  for (const register of registers) register(registry as Registry, {});
}
