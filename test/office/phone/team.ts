import { expect } from 'vitest';
import type { Service } from '../../../src/features/phone/channel';
import { connectPhone } from '../../../src/features/phone/operations';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { withGate } from '../../support/gate-team';
import type { TeamOptions } from '../../support/office';
import { startStandIn } from '../../support/phone';

/** A started team of `chief` and `dev` with a bot, whose phone is paired unless `isPaired` is false. */
export async function openPhoneTeam(service: Service, options: TeamOptions = {}, isPaired = true) {
  const team = await withGate(openTeam, {
    script: ({ desk, prompt }) => `${desk} heard: ${prompt.split('\n[Desks]')[0]!.trim()}`,
    ...options,
    files: { ...agent('chief', 'desk:\n  role: chief'), ...options.files },
  });
  const phone = await startStandIn(service, team.env.DESKS_HOME);
  const connect = async () =>
    (await team.connect()).call(connectPhone, { service, tokens: phone.tokens });
  const { code = '' } = await connect();
  if (isPaired) {
    phone.write(code);
    await phone.next('Connected to');
  }
  return {
    ...team,
    phone,
    code,
    connectAgain: connect,
    /** What the desks were sent by the user, as `desk: text`. */
    messages: async () =>
      (await team.desks('exchanges'))
        .filter(({ from }: { from: string }) => from === 'user')
        .map(({ to, question }: { to: string; question: string }) => `${to}: ${question}`)
        .sort(),
    async [Symbol.asyncDispose]() {
      await team[Symbol.asyncDispose]();
      phone[Symbol.dispose]();
      expect(phone.faults).toEqual([]);
    },
  };
}
