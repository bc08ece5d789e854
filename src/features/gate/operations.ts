import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import { allowancesIn, withoutAllowance, type Allowance } from './allowances';
import { approvalsStore, delegableKind, gatekeeperOf } from './approvals';
import { loadTeam } from '../../core/team/team';
import { anyone, fileOperation, officeOperation, onlyUser, returns } from '../../core/operation';

const onlyDesks = ['desk'] as const;

export const listAllowances = fileOperation({
  name: 'gate.allowances',
  description: 'List all that passes the gate without asking the user.',
  input: z.object({}),
  callers: anyone,
  run: (_input, { folder }): Allowance[] => allowancesIn(approvalsStore(folder).read()),
});

export const revokeAllowance = fileOperation({
  name: 'gate.revoke',
  description: 'Take back a standing approval.',
  input: z.object({ id: z.string() }),
  callers: onlyUser,
  async run({ id }, { folder }): Promise<Allowance> {
    const store = approvalsStore(folder);
    const allowance = allowancesIn(store.read()).find((known) => known.id === id);
    if (!allowance) throw new InputError(t('There is no standing approval with the id "{0}".', id));
    await store.update((approvals) => withoutAllowance(approvals, id));
    return allowance;
  },
});

export const empowerGatekeeper = fileOperation({
  name: 'gate.gatekeeper',
  description: 'Name the kinds of action that the gatekeeper may approve by itself.',
  input: z.object({ kinds: z.array(delegableKind) }),
  callers: onlyUser,
  async run({ kinds }, { folder }): Promise<{ desk: string; kinds: string[] }> {
    const desk = gatekeeperOf(loadTeam(folder))?.name;
    if (desk === undefined) {
      throw new InputError(
        t('This team has no gatekeeper. Give one desk "role: gatekeeper" under "desk:".'),
      );
    }
    const gatekeeper = { desk, kinds: [...new Set(kinds)] };
    await approvalsStore(folder).update((approvals) => ({
      ...approvals,
      gatekeeper: kinds.length > 0 ? gatekeeper : undefined,
    }));
    return gatekeeper;
  },
});

export const requestApproval = officeOperation({
  name: 'gate.request',
  description:
    'Get approval for a public, scheduled or paid step of your own that would not wait by itself.',
  input: z.object({
    plan: z.string().trim().min(1).max(20_000).describe('What exactly you will do, where, and why'),
  }),
  callers: onlyDesks,
  output: returns<string>(),
});

export const reviewRequest = officeOperation({
  name: 'gate.review',
  description: 'Give your verdict on a gate request that you were asked to review.',
  input: z.object({
    id: z.string(),
    verdict: z.enum(['approve', 'deny', 'unsure']),
    reason: z.string().trim().min(1).max(2000),
  }),
  callers: onlyDesks,
  output: returns<string>(),
});

export const clearPush = officeOperation({
  name: 'gate.push',
  description: 'Wait at the gate with a push that git is about to make.',
  input: z.object({
    address: z.string(),
    refspecs: z.array(z.string()),
    isForced: z.boolean(),
    repository: z.string(),
  }),
  callers: onlyDesks,
  /** The reason why it may not go, if it may not. */
  output: returns<{ refusal?: string }>(),
});
