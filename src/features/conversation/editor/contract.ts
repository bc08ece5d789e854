import * as z from 'zod';
import type { Skill } from '../../../agents';
import type { Entry } from '../../../core/desk/entry';
import type { Need } from '../../../core/needs/need';
import type { DeskStatus } from '../../../core/desk/status';
import type { Exchange } from '../../../core/exchange/exchange';
import { retry, withdraw } from '../../../core/exchange/operations';
import { answerNeed } from '../../../core/needs/operations';
import { returns } from '../../../core/operation';
import { page, type Focus } from '../../../editor/pages/contract';
import { attachRequests } from '../../attachments';
import { changeRequests } from '../../changes';
import type { Context } from '../context';
import type { Records } from '../stretch';

const action = z.enum([
  'start',
  'interrupt',
  'stop',
  'freshStart',
  'openInTerminal',
  'org.editDesk',
]);

/** A command on this desk, without the `desks.` in front. */
export type DeskAction = z.output<typeof action>;

/** How things stand with the desk now. */
export interface Overview {
  status: DeskStatus;
  /** `undefined` once the desk's definition is gone. */
  description?: string;
  needs: Need[];
  /** Where the paths that it writes start. */
  workingFolder?: string;
  context?: Context;
  /** Messages to it that it has not taken yet. */
  queued: Exchange[];
  /** The desks that wait for the user. */
  waitingDesks: string[];
  /** When the user last dismissed a failure. */
  dismissedAt: number;
  rehearsal: boolean;
  restricted: boolean;
}

export interface ConversationState extends Records {
  overview: Overview;
  /** The entry that the page was opened for. */
  focus?: Focus;
}

const nothing = z.object({});

export const conversationPage = page({
  name: 'conversation',
  params: z.object({ desk: z.string() }),
  state: returns<ConversationState>(),
  events: returns<{ entry: Entry } | { overview: Overview; exchanges: Exchange[] }>(),
  requests: {
    ...attachRequests,
    ...changeRequests,
    send: { input: z.object({ text: z.string(), now: z.boolean() }) },
    withdraw: { input: withdraw.input },
    answer: { input: answerNeed.input },
    retry: { input: retry.input },
    // Each command checks for Restricted Mode itself.
    act: { input: z.object({ action }), readOnly: true },
    showTicket: { input: z.object({ file: z.string() }), readOnly: true },
    showDesk: { input: z.object({ desk: z.string() }), readOnly: true },
    showEarlier: { input: nothing, readOnly: true },
    showLater: { input: nothing, readOnly: true },
    listSkills: { input: nothing, output: returns<Skill[]>(), readOnly: true },
    dismiss: { input: nothing },
    compact: { input: nothing },
    setModel: { input: z.object({ model: z.string().nullable() }) },
  },
});
