import * as z from 'zod';
import { InputError } from '../../base/errors';
import { stateFolder } from '../../base/state';
import { spanOf } from '../../base/when';
import { maskedNeed, type Need } from '../../core/needs/need';
import { storedNotices } from '../../core/needs/needs';
import { anyone, fileOperation, tool } from '../../core/operation';
import { loadTeam } from '../../core/team/team';
import { Layout, LiveBoard } from '../queue';
import { maskFor } from '../secrets';
import { periodAround, periodKinds } from './period';
import { reportOn, saveReport } from './report';
import { statusText } from './sections';
import { statusOf, type Sources, type Status } from './status';

/** What a model is told of each section. All of it is on the user's bill. */
const toolLimits = { lines: 15, characters: 300 };

export const showStatus = fileOperation({
  name: 'today.status',
  description:
    'Tell what waits for the user, what was done, how goals stand, who does what, and the cost.',
  input: z.object({ since: z.string().optional().describe('A date, or as in 7d; 24h by default') }),
  callers: anyone,
  run: ({ since }, { folder }): Status => statusSince(storedSources(folder), since),
});

export const statusTool = tool('status', showStatus, (status) => statusText(status, toolLimits));

export const writeReport = fileOperation({
  name: 'today.report',
  description: 'Write a report on a day, week, month or quarter from the records.',
  input: z.object({
    period: z.enum(periodKinds).default('day'),
    /** Any time in the period; now by default. */
    at: z.number().optional(),
    /** What waits in the running office, if one runs. */
    needs: z.array(z.custom<Need>()).optional(),
    save: z.boolean().default(true),
  }),
  callers: anyone,
  async run({ at = Date.now(), needs, save, ...input }, { folder }) {
    const layout = new Layout(folder);
    const period = periodAround(input.period, at);
    const text = reportOn(period, readable(storedSources(folder, needs)), layout);
    return { file: save ? await saveReport(layout, period, text) : null, text };
  },
});

export function statusSince(sources: Sources, since = '24h'): Status {
  const period = { start: spanOf(since).start, end: Date.now() + 1 };
  const { needs, ...rest } = statusOf(readable(sources), period);
  const mask = maskFor(sources.folder);
  return {
    needs: needs.map((each) => ('choices' in each ? maskedNeed(each, mask) : mask(each))),
    ...mask(rest),
  };
}

/** A queue that cannot be read is an error, since "nothing was done" would be a wrong answer. */
function readable(sources: Sources): Sources {
  if (sources.board.problem !== undefined) throw new InputError(sources.board.problem);
  return sources;
}

/** What the files tell while no office runs. */
function storedSources(folder: string, needs = storedNotices(stateFolder(folder))): Sources {
  const board = new LiveBoard(folder, () => ({ dispose: () => undefined }));
  return { folder, team: loadTeam(folder), board, needs, desks: [] };
}
