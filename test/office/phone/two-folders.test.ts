import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tryLock } from '../../../src/base/lock';
import { makePrivateFolder, officeLock, stateFolder } from '../../../src/base/state';
import { user } from '../../../src/core/operation';
import { services } from '../../../src/features/phone/channel';
import { connectPhone } from '../../../src/features/phone/operations';
import { startOffice } from '../../../src/office/start';
import { FakeAgent } from '../../support/fake/agent';
import { agent, writeFiles } from '../../support/folder';
import { openPhoneTeam } from './team';

test.each(services)('two folders share a bot, and each gets its own (%s)', async (service) => {
  await using team = await openPhoneTeam(service);
  const { phone } = team;
  const folder = path.join(team.folder, '..', 'studio');
  writeFiles(folder, agent('chief', 'desk:\n  role: chief'));
  await team.run(['-C', folder, 'trust']);
  const state = makePrivateFolder(stateFolder(folder));
  tryLock(officeLock(state));
  const heard: string[] = [];
  const model = new FakeAgent(({ prompt }) => `studio heard ${heard.push(prompt.split('\n')[0]!)}`);
  const studio = await startOffice(folder, state, model, path.join(folder, '..', 'dist'));
  onTestFinished(() => studio.lifetime.close());
  await studio.operations.call(connectPhone, { service, tokens: phone.tokens }, { caller: user });
  await phone.next('Connected to studio.');

  phone.write('one');
  const asked = await phone.next('Which team is this for?');
  phone.press(asked, 'studio');
  phone.press(asked, '우리 team');
  const answer = await phone.next('studio heard 1');
  expect(answer.text).toMatch(/^\[studio\]/);
  phone.write('two', { replyTo: answer });
  phone.write('three', { replyTo: await phone.next('Connected to 우리 team.') });
  await phone.next('chief heard: three');
  await phone.next('studio heard 2');
  expect(await team.messages()).toEqual([
    expect.stringMatching(/^chief: three\n\n> Connected to 우리 team\./),
  ]);

  // The office that listened is gone, and the other takes over.
  await team.close();
  phone.write('four', { replyTo: answer });
  await phone.next('studio heard 3');
  expect(heard).toEqual(['one', 'two', 'four']);
  await studio.lifetime.close();
});
