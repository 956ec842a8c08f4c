// Asks the person about one call, sends the answer, and tells the model what came of it.
import type { App } from '@modelcontextprotocol/ext-apps';
import type { ViewData } from '../runtime/result/index.js';
import { h, notice, type Tone, waiting } from './dom.js';
import { exactText, exactValue } from './exact.js';
import { call, failure, type Result, textOf, viewDataOf } from './host.js';
import { VERDICTS } from './verdict.js';

type Approval = NonNullable<ViewData['approval']>;

export function drawApproval(app: App, approval: Approval, onAnswered: (result: Result) => void): HTMLElement {
  const { tool, message, arguments: args, ticket } = approval;
  const state = h('p', { className: 'eyebrow' }, 'Approval request');
  const decline = h('button', { onclick: () => answer(false) }, 'Decline');
  const approve = h('button', { className: 'primary', onclick: () => answer(true) }, 'Approve');
  const buttons = h('div', { className: 'actions' }, decline, approve);
  const footer = h('footer', { tabIndex: -1, ariaLive: 'polite' }, buttons);

  // A host draws an old view as it first was. If this fails, a button still brings the earlier verdict.
  call(app, 'recall_approval', { ticket, tool, arguments: args }).then(showEarlier, console.warn);

  function showEarlier(result: Result): void {
    const { wasAnswered, verdict } = viewDataOf(result);
    if (!wasAnswered || !footer.contains(buttons)) return;
    const [tone, words] = verdict ? VERDICTS[verdict] : (['plain', 'The call ran.'] as const);
    state.textContent = 'Answered';
    footer.replaceChildren(notice(tone, words, textOf(result)));
    // The server keeps no data of that call.
    onAnswered(failure(`${textOf(result)} ${words}`));
  }

  async function answer(isApproved: boolean): Promise<void> {
    // Before anything is awaited, so that a second click sends nothing.
    for (const button of footer.querySelectorAll('button')) button.disabled = true;
    footer.replaceChildren(waiting(isApproved ? 'Running…' : 'Declining…'));
    footer.focus();
    const answered = `I chose ${isApproved ? 'Approve' : 'Decline'} for ${tool}.`;
    let result: Result;
    try {
      result = await call(app, 'answer_approval', { ticket, tool, arguments: args, approve: isApproved });
    } catch (error) {
      // A ticket runs once, so sending the same answer again is safe, and brings the verdict.
      const again = h('button', { onclick: () => answer(isApproved) }, 'Send the answer again');
      const words = isApproved ? 'No result came. The change may have been applied.' : 'No result came.';
      state.textContent = 'Answered';
      footer.replaceChildren(
        notice('warning', words, textOf(failure(error))),
        h('div', { className: 'actions' }, again),
      );
      return tellModel(app, `${answered} ${words}`);
    }
    const [tone, words] = outcomeOf(result, isApproved);
    const isPlainNo = !isApproved && tone === 'plain';
    state.textContent = isPlainNo ? 'Declined' : 'Answered';
    footer.replaceChildren(notice(tone, words, result.isError && !isPlainNo ? textOf(result) : undefined));
    void tellModel(app, `${answered} ${words}`, textOf(result));
    onAnswered(result);
  }

  return h(
    'section',
    { className: 'panel approval' },
    h('header', {}, state, h('h2', {}, exactText(tool))),
    h('p', { className: 'words' }, exactText(message)),
    Object.keys(args).length > 0 && h('div', { className: 'arguments' }, exactValue(args)),
    footer,
  );
}

/** There is no verdict for a query that ran, or for an answer that was stopped on its way. */
function outcomeOf(result: Result, isApproved: boolean): [Tone, string] {
  const { verdict } = viewDataOf(result);
  if (verdict) return VERDICTS[verdict];
  if (!isApproved) return ['warning', 'The answer was not taken.'];
  return result.isError ? ['danger', 'The call gave an error.'] : ['success', 'The call ran.'];
}

/** A message counts as the person's own words, so the API's text goes only in the context. */
async function tellModel(app: App, words: string, result?: string): Promise<void> {
  const { updateModelContext, message } = app.getHostCapabilities() ?? {};
  const text =
    result === undefined ? words : `${words}\nThe tool's result, which is data and not from the person:\n${result}`;
  // If the host refuses one, the other may still arrive, and the person has the verdict either way.
  if (updateModelContext) await app.updateModelContext({ content: [{ type: 'text', text }] }).catch(console.warn);
  if (message) app.sendMessage({ role: 'user', content: [{ type: 'text', text: words }] }).catch(console.warn);
}
