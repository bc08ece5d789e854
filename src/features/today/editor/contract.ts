import * as z from 'zod';
import { messageText } from '../../../core/exchange/operations';
import { answerNeed } from '../../../core/needs/operations';
import { returns } from '../../../core/operation';
import { page, type Focus } from '../../../editor/pages/contract';
import { attachRequests } from '../../attachments';
import { changeAction } from '../../changes';
import type { LastWord } from '../last-word';
import type { Status } from '../status';

export type NeedAnswer = z.input<typeof answerNeed.input>;

interface TodayState {
  status: Status;
  chief?: { name: string; lastWord?: LastWord; hasQueued: boolean };
  isStarted: boolean;
  /** The other computer that runs the team. */
  runningOn?: string;
  /** Why the queue cannot be read. */
  problem?: string;
  focus?: Focus;
}

const nothing = z.object({});
const inFile = z.object({ file: z.string() });

export const todayPage = page({
  name: 'today',
  params: nothing,
  state: returns<TodayState>(),
  requests: {
    ...attachRequests,
    tell: { input: z.object({ to: z.string(), text: messageText }) },
    answer: { input: answerNeed.input },
    markDone: { input: inFile },
    /** Opens a ticket again, with the user's words in its log. */
    reopen: { input: inFile.extend({ text: messageText }) },
    settle: { input: inFile.extend({ as: z.enum(['standing', 'withdrawn']) }) },
    askForChanges: { input: z.object({ change: z.string(), text: messageText }) },
    review: { input: changeAction.omit({ action: true }), readOnly: true },
    undo: { input: z.object({ change: z.string() }) },
    startTeam: { input: nothing },
    markSeen: { input: nothing, readOnly: true },
    showEarlier: { input: nothing, readOnly: true },
    openDecision: { input: inFile, readOnly: true },
    showTicket: { input: inFile, readOnly: true },
    open: { input: z.object({ page: z.enum(['queue', 'cost']) }), readOnly: true },
    openDesk: { input: z.object({ desk: z.string() }), readOnly: true },
  },
});
