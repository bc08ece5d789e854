import * as z from 'zod';
import { sandboxProblem } from '../../agents';
import { anyone, fileOperation, officeOperation, onlyUser } from '../../core/operation';
import { registryHosts } from './hosts';
import { sandboxStore } from './settings';

export type SandboxStatus =
  | { state: 'on'; registries: string[] }
  | { state: 'off' }
  | { state: 'unavailable'; problem: string };

export const sandboxStatus = fileOperation({
  name: 'sandbox.status',
  description: 'Say whether commands run in the sandbox, and if they cannot, how to get one.',
  input: z.object({}),
  callers: anyone,
  async run(_, { folder }): Promise<SandboxStatus> {
    if (sandboxStore(folder).read().isOff) return { state: 'off' };
    const problem = await sandboxProblem();
    if (problem) return { state: 'unavailable', problem };
    return { state: 'on', registries: registryHosts(process.env) };
  },
});

export const switchSandbox = fileOperation({
  name: 'sandbox.switch',
  description: "Switch this folder's sandbox on or off.",
  input: z.object({ isOn: z.boolean() }),
  callers: onlyUser,
  async run({ isOn }, { folder }): Promise<void> {
    await sandboxStore(folder).update((stored) => ({ ...stored, isOff: !isOn }));
  },
});

export const applySandboxSwitch = officeOperation({
  name: 'sandbox.apply',
  description: 'Have each desk take up the switch with its next piece of work.',
  input: z.object({}),
  callers: onlyUser,
});
