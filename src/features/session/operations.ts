import * as z from 'zod';
import { selectInstall } from '../../agents/claude/installs';
import type { Verification } from '../../core/exchange/verification';
import { connect, disconnect } from './connection';
import { diagnoseLostReplies } from './lost-replies';
import { loadTeam } from '../../core/team/team';
import { fileOperation, officeOperation, onlyUser, returns } from '../../core/operation';

const nothing = z.object({});

export const connectClaude = fileOperation({
  name: 'session.connect',
  description: "Install the plugin that lets the user's own Claude Code reach this team.",
  input: nothing,
  callers: onlyUser,
  run: async (_input, { folder }) =>
    connect(folder, (await selectInstall()).path, import.meta.dirname),
});

export const disconnectClaude = fileOperation({
  name: 'session.disconnect',
  description: 'Remove that plugin.',
  input: nothing,
  callers: onlyUser,
  run: async (_input, { folder }) => disconnect(folder, (await selectInstall()).path),
});

export const diagnoseReplies = fileOperation({
  name: 'session.diagnose',
  description: "Explain each SendMessage in this folder's transcripts that was lost or held.",
  input: nothing,
  callers: onlyUser,
  run: (_input, { folder }) => diagnoseLostReplies(loadTeam(folder)),
});

export const verifyNative = officeOperation({
  name: 'session.verify',
  description: "Prove that Claude Code's own SendMessage works between two throwaway sessions.",
  input: z.object({
    rehearse: z.boolean().default(false),
    timeoutSeconds: z.number().positive().max(86_400).default(120),
  }),
  callers: onlyUser,
  output: returns<Verification>(),
});
