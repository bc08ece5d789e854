import path from 'node:path';
import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';
import { keys } from '../../support/keys';

async function teamWithServer() {
  const team = await openTeam({ files: { ...agent('a'), ...agent('b') } });
  return {
    ...team,
    async reports(desk: string, ...states: object[]) {
      await team.desks('ask', desk, 'Hello');
      const servers = states.map((more) => ({ name: 'shop', unset: [], isOwn: false, ...more }));
      team.agent.sessionOf(desk).emit({ type: 'servers', servers });
    },
    told: async () => (await team.office()).needs.list().map(({ title }) => title),
  };
}

test('a server that fails at two desks is told once, and withdrawn when one has it again', async () => {
  await using team = await teamWithServer();
  await team.reports('a', { state: 'failed', error: `Refused ${keys.github}` });
  await team.reports('b', { state: 'failed' });
  await team.reports('b', { state: 'starting' });
  expect(await team.told()).toEqual(['The MCP server "shop" failed.']);
  expect((await team.run(['servers', 'a'])).stdout).toBe(
    'a · shop · failed · Refused [key hidden]\n',
  );
  await team.reports('b', { state: 'connected' });
  expect(await team.told()).toEqual([]);
});

test('a dismissed fault stays away after a restart, until it has been mended and comes back', async () => {
  await using team = await teamWithServer();
  const lacking = { state: 'connected', unset: ['SHOP_TOKEN'] };
  await team.reports('a', lacking);
  const { needs } = await team.office();
  const [notice] = needs.list();
  expect(notice.title).toContain('not set: SHOP_TOKEN');
  needs.answer(notice.id, { choice: 'dismiss' });
  await team.close();
  await team.reports('a', lacking);
  expect(await team.told()).toEqual([]);
  await team.reports('a', { state: 'connected' });
  await team.reports('a', lacking);
  expect(await team.told()).toHaveLength(1);
  await team.reports('a');
  expect(await team.told()).toEqual([]);
});

test('a notice goes once its server is out of the settings, though a process still has it', async () => {
  await using team = await teamWithServer();
  team.write({ '.mcp.json': '{"mcpServers": {"shop": {}}}' });
  const source = { file: path.join(team.folder, '.mcp.json'), keys: ['mcpServers', 'shop'] };
  await team.reports('a', { state: 'failed', source });
  expect(await team.told()).toHaveLength(1);
  team.write({ '.mcp.json': '{}' });
  await expect.poll(team.told).toEqual([]);
  await team.reports('a', { state: 'failed', source });
  expect(await team.told()).toEqual([]);
});
