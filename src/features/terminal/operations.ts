import * as z from 'zod';
import { statusSchema } from '../../agents/claude/status-line';
import { officeOperation, returns } from '../../core/operation';

export const guardTerminalCall = officeOperation({
  name: 'terminal.guard',
  description: 'Answer a tool hook of a desk whose conversation is in a terminal.',
  input: z.object({ event: z.unknown() }),
  callers: ['desk'],
  output: returns<object>(),
});

export const meterTerminal = officeOperation({
  name: 'terminal.meter',
  description: 'Book what a desk has spent while its conversation is in a terminal.',
  input: statusSchema,
  callers: ['desk'],
});
