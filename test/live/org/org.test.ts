import path from 'node:path';
import { expect, test } from 'vitest';
import { agent, type Files } from '../../support/folder';
import { openTeam } from '../../support/office';

const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

test("a project's desk runs in its own repository, with its CLAUDE.md, and reaches its override", async () => {
  await using team = await openTeam({
    files: {
      ...agent('legal', 'desk: {role: shared}'),
      ...under('app', { '.git/HEAD': '', 'CLAUDE.md': 'APP-RULES', ...agent('ios') }),
      ...under('shop', { 'CLAUDE.md': 'SHOP-RULES', ...agent('seller') }),
    },
  });
  await team.desks('up');
  team.write({ '.claude/desks.json': '{ "projects": ["app", "shop"] }' });
  await team.desks('ask', 'seller', 'Hello');
  await team.desks('override', 'legal', 'app');

  // The office was running before the projects were listed, and has to notice the copy.
  await expect
    .poll(async () => (await team.desks('ask', 'ios', 'ask legal: Terms?')).answer)
    .toBe('app/legal (rehearsal) has read: Terms?');
  expect((await team.desks('ask', 'seller', 'ask legal: Terms?')).answer).toMatch(/^legal /);
  const { everything } = team.requests.find(({ desk }) => desk === 'ios')!;
  expect(everything).toContain(path.join(team.folder, 'app'));
  expect(everything).toContain('APP-RULES');
  expect(everything).not.toContain('SHOP-RULES');
});
