import * as z from 'zod';
import { Router } from '../org/routing/router';
import { loadTeam } from '../team/team';
import { messageText } from './exchanges';
import { anyone, fileOperation } from './operation';

export const route = fileOperation({
  name: 'org.route',
  description: 'Rank the desks for a request, by the words that it shares with their descriptions.',
  input: z.object({ text: messageText }),
  callers: anyone,
  run: ({ text }, { folder }) => new Router(loadTeam(folder).desks).rank(text),
});
