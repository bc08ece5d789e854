import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { makeWay, resumption } from '../../../src/core/office/client/resume';
import { foldersUpdated, noteRuntime } from '../../../src/core/office/client/runtime';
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

test('an office whose binary an update has removed makes way, and its team is found and resumed', async () => {
  await using team = await openTeam({ files: agent('chief'), homeFiles: { editor: 'old' } });
  const [own, binary] = [team.agent.credential(), path.join(team.home, 'editor')];
  await team.desks('up');
  noteRuntime(team.folder, binary);
  expect(foldersUpdated()).toEqual([]);

  writeFileSync(binary, 'a newer one');
  await makeWay(team.folder, own);
  expect([foldersUpdated(), resumption(team.folder, own)]).toEqual([[team.folder], 'nothing']);

  rmSync(binary);
  await makeWay(team.folder, 'subscription');
  expect(resumption(team.folder, own)).toBe('nothing');
  await makeWay(team.folder, own);
  expect(resumption(team.folder, own)).toBe('resume');
});
