import * as z from 'zod';
import { Router } from '../routing/router';
import { loadTeam } from '../../../core/team/team';
import { messageText } from '../../../core/exchange/operations';
import { anyone, fileOperation } from '../../../core/operation';

export const route = fileOperation({
  name: 'org.route',
  description: 'Rank the desks for a request, by the words that it shares with their descriptions.',
  input: z.object({ text: messageText }),
  callers: anyone,
  run: ({ text }, { folder }) => new Router(loadTeam(folder).desks).rank(text),
});
