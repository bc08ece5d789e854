import { mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { inheritedEnvironment, selectInstall } from '../claude/installs';
import type { Verification } from '../exchange/verification';
import { isRehearsal, makePrivateFolder, stateFolder } from '../files/state';
import { rehearsalEnvironment } from '../rehearsal/environment';
import { call, startScriptedModel, type Script } from '../rehearsal/model';
import { proveNativeTrip } from '../session/native-trip';
import { fileOperation, onlyUser } from './operation';

export const verifyNative = fileOperation({
  name: 'session.verify',
  description: "Prove that Claude Code's own SendMessage works between two throwaway sessions.",
  input: z.object({
    rehearse: z.boolean().default(false),
    timeoutSeconds: z.number().positive().max(86_400).default(120),
  }),
  callers: onlyUser,
  async run({ rehearse, timeoutSeconds }, { folder }): Promise<Verification> {
    const { path: binary, version } = await selectInstall();
    const at = Date.now();
    const model = rehearse || isRehearsal() ? await startScriptedModel(messengerScript) : undefined;
    // In an empty folder, they read none of the project's files and join no list of its sessions.
    const cwd = mkdtempSync(path.join(makePrivateFolder(stateFolder(folder)), 'native-'));
    try {
      const env = model ? rehearsalEnvironment(cwd, model.url) : inheritedEnvironment();
      const trip = await proveNativeTrip({ binary, version, cwd, env }, timeoutSeconds);
      return { id: trip.from, at, rehearsal: model !== undefined, running: false, ...trip };
    } finally {
      model?.close();
      rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
    }
  },
});

/** Plays both sessions: each sends the one message that it was told to. */
export const messengerScript: Script = ({ prompt, system, calls }) => {
  const orders = prompt.includes('What is the check word?') ? prompt + system : '';
  const [, to, message] = /SendMessage once to (?:ask|tell) "(.+?)": "(.+?)"/.exec(orders) ?? [];
  return to && calls.length === 0
    ? call('SendMessage', { to, message, summary: 'Check' })
    : 'Done.';
};
