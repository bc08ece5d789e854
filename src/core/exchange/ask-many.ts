import * as z from 'zod';
import type { AskResult } from './exchange';
import { ask, formatAskResult } from './operations';
import { anyone, officeOperation, returns, tool } from '../operation';

const maxDesks = 20;

export const askMany = officeOperation({
  name: 'org.askMany',
  description: 'Put one question to several desks at once, and wait for all their answers.',
  input: ask.input.omit({ choices: true }).extend({
    to: z.array(z.string()).min(1).max(maxDesks),
  }),
  callers: anyone,
  output: returns<AskResult[]>(),
});

export const askManyTool = tool('ask_many', askMany, (results) =>
  results.map((result) => `## ${result.to}\n${formatAskResult(result)}`).join('\n\n'),
);
