// Which views one route has, and who may read each.
import { refusalOf } from '../../runtime/call/index.js';
import type { Caller } from '../../runtime/index.js';
import { BUILT_IN_VIEW, viewUri } from '../views/index.js';
import type { Row } from './table.js';

/** Gives a view's HTML, if the caller may call a tool that shows it. */
export type ReadView = (uri: string, caller: Caller) => Promise<string | undefined>;

/** Gives nothing where no tool has a view. */
export function createViewReader(allowed: readonly Row[], hasScripts: boolean): ReadView | undefined {
  // Approvals, scripts and the call tools of `discovery: 'search'` all show the built-in view.
  const viewed = allowed.filter(({ tool, mayConfirm }) => tool.view || mayConfirm || hasScripts);
  if (viewed.length === 0) return undefined;

  return async (uri, caller) => {
    const callable = viewed.filter(({ api, tool }) => !refusalOf(api, tool.access, caller));
    if (uri !== BUILT_IN_VIEW) return callable.find(({ name }) => viewUri(name) === uri)?.viewHtml;
    return callable.length > 0 ? (await import('../../view/html/index.js')).builtInView() : undefined;
  };
}

/** The URIs of the views that need no token. */
export function publicViewsOf(allowed: readonly Row[]): Set<string> {
  const viewed = allowed.filter(({ tool, isPublic }) => isPublic && tool.view);
  return new Set(viewed.map(({ name, tool }) => (tool.view === true ? BUILT_IN_VIEW : viewUri(name))));
}
