import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError, Refusal } from '../../../base/errors';
import type { Decision } from '../decision';
import { createDecision, loadDecisions, requireDecision, moveDecision } from '../decisions';
import { Layout } from '../layout';
import { searchDecisions } from '../search';
import { anyone, callerName, fileOperation, onlyUser } from '../../../core/operation';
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
  async run(input, { folder, caller }): Promise<Decision> {
    const layout = new Layout(folder);
    const by = callerName(caller);
    const earlier =
      input.replaces === undefined ? undefined : requireDecision(layout, input.replaces);
    if (earlier?.problem) throw new InputError(earlier.problem);
    if (earlier) refuseIfReplaced(earlier);
    const decision = createDecision(layout, { by, ...input, replaces: earlier?.id });
    const text = t('Replaced by {0}: {1}', decision.id, decision.title);
    if (earlier) await moveDecision(layout, earlier, 'superseded', { by, text });
    return decision;
  },
});

export const reopenDecision = fileOperation({
  name: 'decisions.reopen',
  description: 'Reopen a decision with evidence against it.',
  input: z.object({ id, evidence: reasoning }),
  callers: anyone,
  run({ id, evidence }, { folder, caller }): Promise<Decision> {
    const layout = new Layout(folder);
    const decision = requireDecision(layout, id);
    refuseIfReplaced(decision);
    const note = { by: callerName(caller), text: t('Reopened. {0}', evidence) };
    return moveDecision(layout, decision, 'reopened', note);
  },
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
    if (decision.status === as) return decision;
    const text = as === 'standing' ? t('Confirmed. {0}', why) : t('Withdrawn. {0}', why);
    return moveDecision(layout, decision, as, { by: callerName(caller), text });
  },
});

/** Two successors of one decision would both stand. */
function refuseIfReplaced({ id, status }: Decision): void {
  if (status === 'superseded')
    throw new Refusal(t('{0} was already replaced by a later decision.', id));
}
