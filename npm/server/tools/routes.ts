// What each path leads to.
import { OptionsError } from '../../support/index.js';
import { withoutLastSlash } from '../auth/index.js';
import { DEFAULT_READY_PATH, type HandlerSettings } from '../options.js';

/** Throws if two options name one path. */
export function createRouter<Tools>(
  { path, healthPath, readyPath }: HandlerSettings,
  all: Tools,
  sets: ReadonlyMap<string, Tools>,
): (pathname: string) => Tools | 'health' | 'ready' | undefined {
  const routes = new Map<string, { option: string[]; to: Tools | 'health' | 'ready' }>();
  function add(option: string[], given: string | false, to: Tools | 'health' | 'ready'): void {
    if (given === false) return;
    const other = routes.get(withoutLastSlash(given))?.option;
    const text = `\`${option.join('.')}\` has the same path as \`${other?.join('.')}\`. Change one of them.`;
    if (other) throw new OptionsError([{ path: option, text }]);
    routes.set(withoutLastSlash(given), { option, to });
  }

  add(['path'], path, all);
  add(['healthPath'], healthPath, 'health');
  // The default gives way to what the owner chose.
  if (readyPath !== DEFAULT_READY_PATH || !routes.has(readyPath)) add(['readyPath'], readyPath, 'ready');
  for (const [set, tools] of sets) add(['toolSets', set], `${withoutLastSlash(path)}/${set}`, tools);
  return (pathname) => routes.get(withoutLastSlash(pathname))?.to;
}
