// The built-in view: one page for results, scripts and approvals.
import { h, notice, waiting } from '../dom.js';
import { connect, failure, textOf } from '../host.js';
import { drawResult } from './result.js';

const main = h('main', {}, h('div', { className: 'panel' }, waiting('Loading…')));
document.body.append(main);

let last: string | undefined;
connect((result, app) => {
  // A host may send a result again, which must not bring back an approval that has been answered.
  const text = JSON.stringify(result);
  if (text !== last) main.replaceChildren(...drawResult(app, result));
  last = text;
}).catch((error) =>
  main.replaceChildren(notice('danger', 'The view could not reach its host.', textOf(failure(error)))),
);
