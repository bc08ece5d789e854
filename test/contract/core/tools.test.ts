import { expect, test } from 'vitest';
import { mcpServer } from '../../support/mcp-server';
import { call, openTeam } from '../../support/office';

const desk = (name: string, tools: string) => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: A desk\ntools: ${tools}\n---\nWork.\n`,
});

test('a tool that a desk may not use is not sent, and those of Desks carry no limits', async () => {
  const mcpServers = { 'my shop': mcpServer('stock!', 'refund', 'a.b'), mail: mcpServer('send') };
  await using team = await openTeam({
    files: {
      ...desk('plain', 'Read'),
      ...desk('clerk', 'Read, mcp__my_shop__stock'),
      '.mcp.json': JSON.stringify({ mcpServers }),
      '.claude/settings.json': JSON.stringify({
        enableAllProjectMcpServers: true,
        permissions: { allow: ['mcp__my_shop'] },
      }),
    },
    script: ({ prompt, calls }) =>
      calls[0]?.text ??
      (prompt.includes('stock')
        ? call('mcp__my_shop__stock', {})
        : call('mcp__desks__add_ticket', { title: 'x'.repeat(301) })),
  });
  await team.desks('trust');
  const sentTo = (name: string) =>
    team.requests
      .filter(({ desk }) => desk === name)
      .map(({ tools }) => tools.filter((tool) => /^mcp__(?!desks__)/.test(tool)));

  expect((await team.desks('ask', 'clerk', 'Any stock?')).answer).toContain('Done');
  expect(sentTo('clerk')).toEqual([['mcp__my_shop__stock'], ['mcp__my_shop__stock']]);

  expect((await team.desks('ask', 'plain', 'Add it')).answer).toMatch(/title.*300/s);
  expect(sentTo('plain')).toEqual([[], []]);
  const { tools } = JSON.parse(team.requests.at(-1)!.raw) as { tools: { name: string }[] };
  const own = JSON.stringify(tools.filter(({ name }) => name.startsWith('mcp__desks__')));
  expect(own).toContain('"blockedBy"');
  expect(own).not.toMatch(/\$schema|maxLength|"as"|ask_many|"everywhere"/);
});
