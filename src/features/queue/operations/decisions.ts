import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError, Refusal } from '../../../base/errors';
import type { Decision } from '../decision';
import { createDecision, loadDecisions, requireDecision, moveDecision } from '../decisions';
import { Layout } from '../layout';
import { searchDecisions } from '../search';
import { anyone, callerName, fileOperation, onlyUser, type Call } from '../../../core/operation';
import { theUser } from '../ticket';
import { longText, titleText } from './tickets';

const id = z.string().trim().min(1).max(1000);
const reasoning = longText.regex(/\S/, { error: () => t('It is empty.') });

export const listDecisions = fileOperation({
  name: 'decisions.list',
  description: 'Search what the team has decided, and why. Do this before you decide it again.',
  input: z.object({
    text: z.string().max(4000).default('').describe('Words that it must hold, or its id'),
  }),
  callers: anyone,
  async run({ text }, { folder }): Promise<Decision[]> {
    const { maskFor } = await import('../../secrets');
    return maskFor(folder)(searchDecisions(loadDecisions(new Layout(folder)), text));
  },
});

export const showDecision = fileOperation({
  name: 'decisions.show',
  description: 'Read a decision with its reasoning.',
  input: z.object({ id }),
  callers: anyone,
  run: ({ id }, { folder }): Decision => requireDecision(new Layout(folder), id),
});

export const recordDecision = fileOperation({
  name: 'decisions.record',
  description: 'Record a decision that all desks must follow from now on.',
  input: z.object({
    title: titleText.describe('One line that stands alone'),
    why: reasoning,
    verified: z.boolean().default(false).describe('You checked the grounds'),
    replaces: id.optional().describe("A decision's id"),
    exchange: id.optional(),
  }),
  callers: anyone,
  run: (input, call): Promise<Decision> => recording(input, call, call.caller.kind !== 'desk'),
});

export const reopenDecision = fileOperation({
  name: 'decisions.reopen',
  description: 'Reopen a decision with evidence against it.',
  input: z.object({ id, evidence: reasoning }),
  callers: anyone,
  run: (input, call): Promise<Decision> => reopening(input, call, call.caller.kind !== 'desk'),
});

export const settleDecision = fileOperation({
  name: 'decisions.settle',
  description: 'Confirm a decision, so that it stands again, or withdraw it.',
  input: z.object({ id, as: z.enum(['standing', 'withdrawn']), why: longText.default('') }),
  callers: onlyUser,
  async run({ id, as, why }, { folder, caller }): Promise<Decision> {
    const layout = new Layout(folder);
    const decision = requireDecision(layout, id);
    refuseIfReplaced(decision);
    if (decision.status === as && decision.challenge === undefined) return decision;
    const by = callerName(caller);
    const earlier = loadDecisions(layout).find((one) => one.id === decision.replaces);
    if (earlier && as === 'standing') {
      if (decision.status === 'proposed') refuseIfReplaced(earlier);
      if (earlier.status === 'standing' || decision.status === 'proposed')
        await supersede(layout, earlier, decision, by);
    }
    const text = as === 'standing' ? t('Confirmed. {0}', why) : t('Withdrawn. {0}', why);
    return moveDecision(layout, decision, as, { by, text });
  },
});

/** Without the user's word, what would replace a decision of theirs is only proposed. */
export async function recording(
  input: z.output<typeof recordDecision.input>,
  { folder, caller }: Call,
  hasUsersWord: boolean,
): Promise<Decision> {
  const layout = new Layout(folder);
  const by = callerName(caller);
  const earlier =
    input.replaces === undefined ? undefined : requireDecision(layout, input.replaces);
  if (earlier?.problem) throw new InputError(earlier.problem);
  if (earlier) refuseIfReplaced(earlier);
  const status = earlier && isUsers(earlier) && !hasUsersWord ? 'proposed' : 'standing';
  const decision = createDecision(layout, { by, ...input, status, replaces: earlier?.id });
  if (earlier && status === 'standing') await supersede(layout, earlier, decision, by);
  return decision;
}

/** Without the user's word, a decision of theirs is only challenged. */
export function reopening(
  { id, evidence }: z.output<typeof reopenDecision.input>,
  { folder, caller }: Call,
  hasUsersWord: boolean,
): Promise<Decision> {
  const layout = new Layout(folder);
  const decision = requireDecision(layout, id);
  refuseIfReplaced(decision);
  const by = callerName(caller);
  return decision.status === 'standing' && isUsers(decision) && !hasUsersWord
    ? moveDecision(layout, decision, 'challenged', { by, text: evidence })
    : moveDecision(layout, decision, 'reopened', { by, text: t('Reopened. {0}', evidence) });
}

/** One that names no author was written by hand. */
function isUsers({ by = theUser, confirmed }: Decision): boolean {
  return by === theUser || confirmed !== undefined;
}

function supersede(
  layout: Layout,
  earlier: Decision,
  later: Decision,
  by: string,
): Promise<Decision> {
  const text = t('Replaced by {0}: {1}', later.id, later.title);
  return moveDecision(layout, earlier, 'superseded', { by, text });
}

/** Two successors of one decision would both stand. */
function refuseIfReplaced({ id, status }: Decision): void {
  if (status === 'superseded')
    throw new Refusal(t('{0} was already replaced by a later decision.', id));
}
