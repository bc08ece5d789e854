import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { transcriptIn } from '../../support/transcript';

test('purging needs a confirmation, and writes nothing into the folder', async () => {
  await using team = await openTeam();
  transcriptIn(team.env.CLAUDE_CONFIG_DIR, team.folder).say('user', 'linen');
  expect(await team.run(['archive', 'purge'])).toMatchObject({ code: 2 });
  expect(await team.desks('archive')).toMatchObject({ folder: { conversations: 1 } });
  expect(await team.desks('archive', 'purge', '--yes')).toMatchObject({ folder: { bytes: 0 } });
  expect(await team.desks('search', 'linen')).toEqual([]);
  expect(readdirSync(team.folder)).toEqual(['.keep']);
});
