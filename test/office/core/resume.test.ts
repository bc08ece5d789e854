import { expect, test } from 'vitest';
import { resumption } from '../../../src/core/office/client/resume';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

test('only a started team whose office is gone is resumed, and unasked only on the same account', async () => {
  await using team = await openTeam({ files: agent('a') });
  const own = team.agent.credential();
  await team.desks('ask', 'a', 'Hello?');
  await team.crash();
  expect(resumption(team.folder, own)).toBe('nothing');

  await team.desks('up');
  expect(resumption(team.folder, own)).toBe('nothing');
  await team.crash();
  expect(resumption(team.folder, own)).toBe('resume');
  expect(resumption(team.folder, 'subscription')).toBe('ask');

  await team.runAlone(['down']);
  expect(resumption(team.folder, own)).toBe('nothing');
});
