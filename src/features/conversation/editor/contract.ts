import * as z from 'zod';
import type { Entry } from '../../../core/desk/entry';
import type { Need } from '../../../core/needs/need';
import type { DeskStatus } from '../../../core/desk/status';
import type { Exchange } from '../../../core/exchange/exchange';
import { retry, withdraw } from '../../../core/exchange/operations';
import { answerNeed } from '../../../core/needs/operations';
import { returns } from '../../../core/operation';
import { page } from '../../../editor/pages/contract';
import { attachRequests } from '../../attachments';
import { changeAction, type Change } from '../../changes';

const action = z.enum([
  'start',
  'interrupt',
  'stop',
  'freshStart',
  'openInTerminal',
  'openDefinition',
]);

/** A command on this desk, without the `desks.` in front. */
export type DeskAction = z.output<typeof action>;

/** How things stand with the desk now. */
export interface Overview {
  status: DeskStatus;
  /** `undefined` once the desk's definition is gone. */
  description?: string;
  needs: Need[];
  /** Messages to it that it has not taken yet, or that failed and can be retried. */
  undelivered: Exchange[];
  rehearsal: boolean;
  restricted: boolean;
}

export interface ConversationState {
  overview: Overview;
  entries: Entry[];
  /** Those from and to the desk in the time of `entries`, oldest first. */
  exchanges: Exchange[];
  /** What the work in `entries` did to files. */
  changes: Change[];
  hasEarlier: boolean;
}

export const conversationPage = page({
  name: 'conversation',
  params: z.object({ desk: z.string() }),
  state: returns<ConversationState>(),
  events: returns<{ entry: Entry } | { overview: Overview; exchanges: Exchange[] }>(),
  requests: {
    ...attachRequests,
    send: { input: z.object({ text: z.string(), now: z.boolean() }) },
    withdraw: { input: withdraw.input },
    answer: { input: answerNeed.input },
    retry: { input: retry.input },
    // Each command checks for Restricted Mode itself.
    act: { input: z.object({ action }), readOnly: true },
    actOnChange: { input: changeAction, readOnly: true },
    showTicket: { input: z.object({ file: z.string() }), readOnly: true },
    openFile: { input: z.object({ file: z.string() }), readOnly: true },
    showEarlier: { input: z.object({}), readOnly: true },
  },
});
