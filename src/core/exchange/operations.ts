import { t } from '@vscode/l10n';
import * as z from 'zod';
import type { AskResult, Exchange } from './exchange';
import type { Verification } from './verification';
import { anyone, officeOperation, onlyUser, returns, tool, topic } from '../operation';

const maxMessageLength = 200_000;

export const messageText = z
  .string()
  .max(maxMessageLength, {
    error: () => t('The limit is {0} characters. Put the rest in a file.', maxMessageLength),
  })
  .regex(/\S/, { error: () => t('It is empty.') });
const timeoutSeconds = z.number().positive().max(86_400);

/** The exchanges that changed last. The others are in the records. */
export const exchangesTopic = topic<Exchange[]>('exchanges');
/** The latest round trip of each pair of desks, newest first. */
export const verificationsTopic = topic<Verification[]>('verifications');

export const send = officeOperation({
  name: 'exchanges.send',
  description: 'Hand a desk a message, without waiting for its answer.',
  input: z.object({
    to: z.string(),
    text: messageText,
    now: z.boolean().optional().describe('A working desk reads it before its next step'),
  }),
  callers: anyone,
  output: returns<{ id: string }>(),
});

export const ask = officeOperation({
  name: 'exchanges.ask',
  description: 'Ask a desk, or "user". They see only your question, so make it complete.',
  input: z.object({
    to: z.string(),
    question: messageText,
    choices: z
      .array(z.string().trim().min(1).max(200))
      .max(10)
      .optional()
      .describe('Answers to offer the user'),
    timeoutSeconds: timeoutSeconds.optional(),
  }),
  callers: anyone,
  output: returns<AskResult>(),
});

export const reply = officeOperation({
  name: 'exchanges.reply',
  description: 'Give the whole answer to a question, or decline it and say why.',
  input: z.object({
    id: z.string(),
    answer: messageText,
    decline: z.boolean().optional(),
  }),
  callers: ['desk'],
});

export const retry = officeOperation({
  name: 'exchanges.retry',
  description: 'Send a failed question again, as a new exchange.',
  input: z.object({ id: z.string() }),
  callers: onlyUser,
  output: returns<{ id: string }>(),
});

export const withdraw = officeOperation({
  name: 'exchanges.withdraw',
  description: 'Take back a message that is still queued.',
  input: z.object({ id: z.string() }),
  callers: onlyUser,
});

export const verify = officeOperation({
  name: 'exchanges.verify',
  description: 'Prove that one desk can ask another and get the answer.',
  input: z.object({
    from: z.string(),
    to: z.string(),
    rehearse: z.boolean().default(false),
    timeoutSeconds: timeoutSeconds.default(120),
  }),
  callers: onlyUser,
  output: returns<Verification>(),
});

export function formatAskResult(result: AskResult): string {
  switch (result.status) {
    case 'answered':
      return result.answer;
    case 'pending':
      if (result.to === 'user') {
        return `ASKED (${result.id}). The answer may take days, and will resume this work as a message. Do not ask again, guess, or finish or block a ticket for lack of it: do what you can without it, then end your turn.`;
      }
      return `PENDING (${result.id}): ${result.reason} The answer from ${result.to} will arrive as a message. Do not ask again, poll or guess: do what you can without it, then end your turn.`;
    case 'failed':
      return `NO ANSWER (${result.id}) from ${result.to}: ${result.reason}`;
  }
}

export const askTool = tool('ask', ask, formatAskResult);
export const replyTool = tool('reply', reply, () => 'Sent.');
