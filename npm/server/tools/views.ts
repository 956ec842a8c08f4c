// Which views one route has, and who may read each.
import { refusalOf } from '../../runtime/call/index.js';
import type { Caller } from '../../runtime/index.js';
import { BUILT_IN_VIEW, viewUri } from '../views/index.js';
import type { Row } from './table.js';

/** Gives a view's HTML. A team's own is only for a caller who may call its tool. */
export type ReadView = (uri: string, caller: Caller) => Promise<string | undefined>;

/** Gives nothing where no tool has a view. */
export function createViewReader(allowed: readonly Row[], hasScripts: boolean): ReadView | undefined {
  // Approvals, scripts and the call tools of `discovery: 'search'` all show the built-in view.
  const viewed = allowed.filter(({ tool, mayConfirm }) => tool.view || mayConfirm || hasScripts);
  if (viewed.length === 0) return undefined;

  return async (uri, caller) => {
    if (uri === BUILT_IN_VIEW) return (await import('../../view/html/index.js')).builtInView();
    const row = viewed.find(({ name }) => viewUri(name) === uri);
    return row && !refusalOf(row.api, row.tool.access, caller) ? row.viewHtml : undefined;
  };
}
