import * as z from 'zod';
import type { AskResult } from '../../../core/exchange/exchange';
import { findExchange } from '../../../core/exchange/records';
import { InputError } from '../../../base/errors';
import { stateFolder } from '../../../base/state';
import { readHitTool, searchArchiveTool } from '../../archive';
import { delegateTask, formatDelegated } from '../../delegation';
import { ask, formatAskResult } from '../../../core/exchange/operations';
import { anyone, fileOperation, tool, type Tool } from '../../../core/operation';
import { queueTools } from '../../queue';
import { wakeInstructions } from '../plugin-files';
import { loadTeam } from '../../../core/team/team';
import { oneLine } from '../../../cli/print';

const listDesks = fileOperation({
  name: 'session.desks',
  description: 'List the desks that you can ask, and what each is for.',
  input: z.object({}),
  callers: anyone,
  run: (_input, { folder }) => loadTeam(folder).desks,
});

/** A desk gets a late answer as a message. A session has no inbox, so it fetches one. */
const readAnswer = fileOperation({
  name: 'session.answer',
  description: 'Fetch the answer to a question of yours that was pending.',
  input: z.object({ id: z.string() }),
  callers: ['session'],
  run({ id }, { folder }): AskResult {
    const exchange = findExchange(stateFolder(folder), id);
    if (exchange?.from !== 'session') throw new InputError(`You have asked no question "${id}".`);
    const { to, answer, state, reason = `It is ${state}.` } = exchange;
    if (answer !== null) return { id, to, status: 'answered', answer };
    return { id, to, reason, status: state === 'failed' ? 'failed' : 'pending' };
  },
});

function formatAnswer(result: AskResult): string {
  if (result.status !== 'pending') return formatAskResult(result);
  return `PENDING (${result.id}): ${result.reason} The question stays open. Do not ask again, poll or guess: tell the user, and call read_answer in a later turn.`;
}

const tools: Tool[] = [
  tool(
    'list_desks',
    listDesks,
    (desks) =>
      desks.map(({ name, description }) => `${name}: ${oneLine(description, 200)}`).join('\n') ||
      'There are no desks.',
  ),
  tool('ask', ask, formatAnswer),
  tool('read_answer', readAnswer, formatAnswer),
  ...queueTools,
  tool('delegate', delegateTask, (made) =>
    made.until
      ? `${formatDelegated(made)}\n\n${wakeInstructions(made.file)}`
      : formatDelegated(made),
  ),
  searchArchiveTool,
  readHitTool,
];

/** What the user's own Claude Code may do. Nothing here approves anything. */
export const sessionTools = tools.filter(({ operation }) => operation.callers.includes('session'));
