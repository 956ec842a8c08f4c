import { OptionsError } from '../../support/index.js';
import { parseServeOptions, reloadableOptions, type ServeOptions, type ServeSettings } from '../options.js';

/**
 * The settings for `next`, in a server that `first` started with `running`. It takes all or nothing: an edit that adds
 * `auth` and allows a mutation must not do only the second.
 */
export function reloaded(first: ServeOptions, running: ServeSettings, next: ServeOptions): ServeSettings {
  // Not imported, so that any platform can bundle `createHandler`.
  const { isDeepStrictEqual } = process.getBuiltinModule('node:util');
  const settings = parseServeOptions(next);
  const reloadable = reloadableOptions();
  const fixed = Object.keys({ ...first, ...next }).filter((key) => !reloadable.includes(key));
  const differ = (key: string, a: object, b: object): boolean =>
    !isDeepStrictEqual(Reflect.get(a, key), Reflect.get(b, key));
  // Settled values may hold functions, and given ones may only spell out a default.
  const changed = fixed.filter((key) => differ(key, first, next) && differ(key, running, settings));
  if (changed.length > 0) {
    throw new OptionsError(
      changed.map((key) => ({ path: [key], text: `\`${key}\` has changed, which takes a restart.` })),
    );
  }
  return { ...running, ...Object.fromEntries(reloadable.map((key) => [key, Reflect.get(settings, key)])) };
}
