import * as z from 'zod';
import { localTimestamp } from '../../base/day';
import { messageText } from '../../core/exchange/operations';
import {
  anyone,
  fileOperation,
  officeOperation,
  onlyUser,
  returns,
  tool,
} from '../../core/operation';
import type { Call } from '../../core/operation';
import {
  adoptHandWritten,
  answerByHand,
  delegate,
  pasteLine,
  requestAt,
  startWaiting,
  stopWaiting,
} from './delegate';
import type { Order } from './delegate';
import { currentOutcome, type Outcome } from './outcome';
import { listReports } from './monitors';
import { freshEyesReview } from './review';

export const defaultWaitMinutes = 60;
const maxWaitMinutes = 7 * 24 * 60;

/** A request that has just been written. */
export interface Delegated extends Outcome {
  /** The one line to paste into the other app. */
  paste: string;
  until?: number;
}

const minutes = z.number().positive().max(maxWaitMinutes);
const files = z.array(z.string().min(1)).max(200);
const oneRequest = z.object({ file: z.string() });

export const delegateTask = fileOperation({
  name: 'delegation.create',
  description:
    'Leave a request for someone outside the team, such as the Claude desktop app. They know only what you write.',
  input: z.object({
    task: messageText,
    files: files.default([]).describe('Paths to read'),
    waitMinutes: minutes.optional().describe(`If you wait; usually ${defaultWaitMinutes}`),
  }),
  callers: anyone,
  run: ({ task, files, waitMinutes }, call) => place({ task, reading: files, waitMinutes }, call),
});

const reviewInput = z.object({
  files: files.min(1),
  focus: z.string().max(10_000).optional(),
  waitMinutes: minutes.optional(),
});

export const requestReview = fileOperation({
  name: 'delegation.review',
  description: 'Leave a request for a fresh-eyes review of some files.',
  input: reviewInput,
  callers: anyone,
  run: ({ files, focus, waitMinutes }, call) =>
    place({ ...freshEyesReview(files, focus), reading: files, waitMinutes }, call),
});

export const requestDeskReview = officeOperation({
  name: 'delegation.reviewByDesk',
  description: 'Have a desk review some files in a fresh conversation.',
  input: reviewInput.extend({ desk: z.string() }),
  callers: onlyUser,
  output: returns<Omit<Delegated, 'paste'>>(),
});

export const listDelegations = fileOperation({
  name: 'delegation.list',
  description: 'List the open delegations, and the latest that were answered.',
  input: z.object({}),
  callers: anyone,
  async run(_input, { folder }) {
    await adoptHandWritten(folder);
    return listReports(folder).map(({ delegation, outcome }) => ({
      ...outcome,
      desk: delegation.desk,
      until: delegation.monitor?.until,
    }));
  },
});

export const extendWait = fileOperation({
  name: 'delegation.wait',
  description: 'Wait for a request for so many minutes from now.',
  input: oneRequest.extend({ minutes }),
  callers: ['user', 'session'],
  run: async ({ file, minutes }, { folder }) =>
    currentOutcome(folder, await startWaiting(folder, await requestAt(folder, file), minutes)),
});

export const cancelWait = fileOperation({
  name: 'delegation.cancel',
  description: 'Stop waiting for a request, or withdraw it altogether.',
  input: oneRequest.extend({ withdraw: z.boolean().default(false) }),
  callers: ['user', 'session'],
  run: async ({ file, withdraw }, { folder }) =>
    currentOutcome(folder, await stopWaiting(folder, await requestAt(folder, file), withdraw)),
});

export const answerDelegation = fileOperation({
  name: 'delegation.answer',
  description: 'Complete a request with a typed answer, or with a file as its result.',
  input: oneRequest.extend({
    answer: z.union([z.object({ text: messageText }), z.object({ result: z.string().min(1) })]),
  }),
  callers: onlyUser,
  async run({ file, answer }, { folder }) {
    const delegation = await requestAt(folder, file);
    await answerByHand(folder, delegation, answer);
    return currentOutcome(folder, delegation);
  },
});

export const monitorInOffice = officeOperation({
  name: 'delegation.monitor',
  description: "Have the office look after the desks' delegations.",
  input: z.object({}),
  callers: anyone,
});

/** What a model is told of a request that it has just left. */
export function formatDelegated({ file, paste, until }: Delegated): string {
  const wait = until ? ` It says that you are waiting until ${localTimestamp(until)}.` : '';
  return `The request is in ${file}.${wait} The user has to paste this line into the other app, so show it to them:\n${paste}`;
}

export const delegateTool = tool(
  'delegate',
  delegateTask,
  (made) =>
    `${formatDelegated(made)}\nThe outcome will arrive as a message. Do not poll: do what you can without it, then end your turn.`,
);

async function place(order: Order, { folder, caller }: Call): Promise<Delegated> {
  const desk = caller.kind === 'desk' ? caller.name : undefined;
  const { file, title, monitor } = await delegate(folder, { ...order, desk });
  const paste = pasteLine(folder, file);
  return { file, title, status: 'pending', preview: '', paste, until: monitor?.until };
}
