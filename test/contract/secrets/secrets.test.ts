import { expect, test } from 'vitest';
import { listNeeds } from '../../../src/core/needs/operations';
import { agent } from '../../support/folder';
import { keys, plainKey } from '../../support/keys';
import { mcpServer } from '../../support/mcp-server';
import { call, openTeam } from '../../support/office';

const shop = agent('shop', 'desk:\n  secrets: [SHOP_TOKEN]');

test.each(['on', 'off'])(
  "sandbox %s: commands get neither Claude's key nor another desk's variable",
  async (sandbox) => {
    const settings = {
      env: { SHOP_TOKEN: plainKey },
      permissions: { allow: ['Bash(sh show.sh)'] },
    };
    await using team = await openTeam({
      files: {
        ...{ ...shop, ...agent('blog') },
        '.claude/settings.local.json': JSON.stringify(settings),
        'show.sh': `echo "seen own=$ANTHROPIC_API_KEY; shop=$SHOP_TOKEN; ${keys.github}"`,
      },
      script: ({ calls }) => (calls.length > 0 ? 'Done' : call('Bash', { command: 'sh show.sh' })),
    });
    if (sandbox === 'off') await team.desks('sandbox', 'off');
    await team.desks('ask', 'shop', 'Show');
    expect(team.requests.at(-1)!.everything).toContain(`seen own=; shop=${plainKey};`);
    await team.desks('ask', 'blog', 'Show');
    expect(team.requests.at(-1)!.everything).toContain('seen own=; shop=;');

    const search = () => team.desks('search', 'seen own', '--who', 'shop');
    await expect.poll(search).toHaveLength(1);
    expect((await search())[0].excerpt).toBe('seen own=; shop=[key hidden]; [key hidden]');
  },
);

test('Claude Code tells how its servers are, and lets one with an unset variable connect', async () => {
  const mcpServers = {
    fine: mcpServer('look'),
    broken: { command: 'no-such-program' },
    lacking: { ...mcpServer('look'), env: { A: '${NOT_SET}', B: '${NEITHER:-b}' } },
    shops: { ...mcpServer('look'), env: { A: '${SHOP_TOKEN}' } },
  };
  await using team = await openTeam({
    files: { ...shop, ...agent('blog'), '.mcp.json': JSON.stringify({ mcpServers }) },
    env: { SHOP_TOKEN: plainKey },
  });
  await team.desks('ask', 'blog', 'Hello');
  const health = async () =>
    (await team.desks('servers'))
      .map(({ name, state, unset }) => `${name} ${state} ${unset}`)
      .sort();
  await expect
    .poll(health)
    .toEqual(['broken failed ', 'fine connected ', 'lacking connected NOT_SET', 'shops withheld ']);
  const needs = await (await team.connect()).call(listNeeds, {});
  const told = needs.filter(({ title }) => title.includes('MCP'));
  expect(told).toHaveLength(2);
});
