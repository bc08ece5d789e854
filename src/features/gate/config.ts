import { t } from '@vscode/l10n';
import * as z from 'zod';
import type { Section } from '../../core/team/config';
import { kinds } from './action';

const pattern = z.string().trim().min(1).max(1000);

export const ruleKind = z.enum(kinds).exclude(['plan', 'tool', 'connect', 'leave-sandbox']);

export const ruleSchema = z
  .strictObject({
    name: pattern.optional().describe('What the request calls this rule.'),
    command: pattern
      .optional()
      .describe('A program or script, and any arguments that it must have. "*" matches any text.'),
    tool: pattern.optional().describe('The name of a tool, such as "mcp__broker__*".'),
    kind: ruleKind.default('custom').describe('The kind of action it is.'),
  })
  .refine(({ command, tool }) => command ?? tool, {
    error: () => t('A rule needs a "command" or a "tool".'),
  });

export type OwnRule = z.output<typeof ruleSchema>;

const ruleOrCommand = z.union([
  ruleSchema,
  pattern.transform((command): OwnRule => ({ command, kind: 'custom' })),
]);

/** Strict, so that a misspelt key is reported rather than leaving an action unguarded. */
const schema = z
  .strictObject({
    rules: z
      .array(ruleOrCommand)
      .max(500)
      .default([])
      .describe('More actions that wait at the gate. Nothing here can let one through.'),
  })
  .prefault({});

export const gateSection: Section<typeof schema> = { key: 'gate', schema, holds: ['rules'] };
