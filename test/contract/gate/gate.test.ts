import path from 'node:path';
import { expect, test } from 'vitest';
import { claudeBinary } from '../../support/claude';
import { deskFolder } from '../../../src/core/desk/conversations';
import { readHistory } from '../../../src/core/desk/history';
import { agent } from '../../support/folder';
import { bash, factOf, inSubagent, openGatedTeam } from '../../support/gate-team';
import { mcpServer } from '../../support/mcp-server';
import { call } from '../../support/office';

test.each(['a desk', 'a subagent'])(
  'a push by %s waits for approval, and then runs',
  async (who) => {
    await using team = await openGatedTeam();
    const calls = [bash('git push')];
    const done = team.make(who === 'a desk' ? calls : [inSubagent(calls)]);

    const need = await team.next();
    expect(need).toMatchObject({ desk: 'dev', tool: 'Bash', action: 'git push' });
    expect(factOf(need, 'Subagent')).toBe(who === 'a desk' ? undefined : 'general-purpose');
    expect(team.remote.pushes()).toBe(0);
    await team.answer(need, 'approve');
    await done;
    expect(team.remote.pushes()).toBe(1);
  },
);

test("an MCP tool waits, whatever the user's allow rules say, unless its server marks it read-only", async () => {
  const mcpServers = {
    mail: mcpServer('list_mail!', 'send_mail'),
    'my.shop': mcpServer('orders.list!'),
  };
  await using team = await openGatedTeam({
    homeFiles: {
      '.claude/.claude.json': JSON.stringify({ mcpServers }),
      '.claude/settings.json': '{"permissions": {"allow": ["mcp__mail"]}}',
    },
  });
  const send = (to: string) => team.make([['mcp__mail__send_mail', { to }]]);
  await team.make([
    ['mcp__mail__list_mail', {}],
    ['mcp__my_shop__orders_list', {}],
  ]);

  const first = send('kim');
  const need = await team.next();
  expect([need.input, team.read('calls')]).toEqual([{ to: 'kim' }, 'list_mail orders.list ']);
  await team.answer(need, 'always');
  await first;
  await send('kim');
  const other = send('sato');
  await team.answer(await team.next(), 'deny');
  await other;
  expect(team.read('calls')).toBe('list_mail orders.list send_mail send_mail ');
});

test("a Monitor's command waits like any other", async () => {
  // The oldest Claude Code has no Monitor offline.
  await using team = await openGatedTeam({ env: { DESKS_CLAUDE: claudeBinary('newest') } });
  const input = { description: 'Ship', command: 'git push -q', timeout_ms: 60_000 };
  const done = team.make([['Monitor', input]]);
  const need = await team.next();
  expect([need.tool, need.action, team.remote.pushes()]).toEqual(['Monitor', 'git push -q', 0]);
  await team.answer(need, 'approve');
  await done;
  await expect.poll(team.remote.pushes).toBe(1);
});

test('a denial reaches the desk with its reason, even under bypassPermissions', async () => {
  await using team = await openGatedTeam({
    files: agent('dev', 'permissionMode: bypassPermissions'),
    // Claude Code refuses this mode to root outside a sandbox.
    env: { IS_SANDBOX: '1' },
    script: ({ calls }) =>
      calls[0]?.text ?? {
        text: 'The history is messy.',
        ...call('Bash', { command: 'git push -f' }),
      },
  });
  const asked = team.desks('ask', 'dev', 'tidy up');

  const need = await team.next();
  expect(need.title).toBe('Force-push');
  expect(factOf(need, 'Destination')).toBe(team.remote.url);
  expect(factOf(need, "The desk's plan")).toBe('The history is messy.');
  await team.desks('gate', 'deny', need.id, 'Kim has work on that branch');

  expect((await asked).answer).toContain('Kim has work on that branch');
  expect(team.remote.pushes()).toBe(0);
  expect(readHistory(deskFolder(team.state(), 'dev'))).toContainEqual(
    expect.objectContaining({ kind: 'notice', text: 'You denied: git push -f' }),
  );
});

test('the gate fails closed on a broken desks.json and on a dead office', async () => {
  await using team = await openGatedTeam();
  team.write({ '.claude/desks.json': '{"gate": {"rules": [' });
  expect(await team.bash('touch ran')).toContain('not valid JSON');

  team.write({ '.claude/desks.json': '{"gate": {"rules": ["touch ran"]}}' });
  const held = team.bash('touch ran').catch(() => 'gone');
  expect((await team.next()).title).toBe("The team's own rule: touch ran");
  const { pid } = (await team.statusOf('dev')).process;
  process.kill(team.officePid(), 'SIGKILL');
  await held;
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(team.has('ran')).toBe(false);
});

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("a desk writes its own paths unasked and never another's, and the audit shows it", async () => {
  await using team = await openGatedTeam({
    files: {
      ...agent(
        'dev',
        'tools: Write, Bash, Agent, WebFetch\ndesk:\n  writes: [out/dev/**, prices.csv]',
      ),
      ...agent('sales', 'desk:\n  writes: [out/sales/**, prices.csv]'),
      'queue/1-logo.md':
        '---\nid: 1\ntitle: Logo\nstatus: done\nowner: dev\nverified: false\n---\n',
    },
    homeFiles: { '.claude/settings.json': '{}' },
    trust: ['--edits'],
  });
  const write = (file: string) =>
    ['Write', { file_path: path.join(team.folder, file), content: 'x' }] as ReturnType<typeof bash>;

  await team.make([write('out/dev/a.md'), bash('echo x > out/dev/b.md'), write('prices.csv')]);
  expect(['out/dev/a.md', 'out/dev/b.md', 'prices.csv'].filter(team.has)).toHaveLength(3);
  expect(await team.next('notice')).toMatchObject({ action: 'prices.csv' });

  expect(await team.make([write('out/sales/a.md')])).toContain('"sales"');
  expect(await team.make([inSubagent([write('desks/sales/HANDOFF.md')])])).toContain('"sales"');
  expect(team.has('out/sales/a.md') || team.has('desks/sales')).toBe(false);

  await team.make([write('README.md')]);
  const redefined = team.make([write('.claude/agents/new.md')]);
  await team.answer(await team.next(), 'approve');
  await redefined;
  expect(team.has('.claude/agents/new.md')).toBe(true);

  expect((await team.desks('audit')).desks).toMatchObject([
    {
      name: 'dev',
      isInactive: false,
      toolsNeverUsed: ['WebFetch'],
      filesWritten: 5,
      writesOutside: ['README.md', '.claude/agents/new.md'],
      sharedWrites: ['prices.csv'],
      counts: { approved: 1, denied: 0, refused: 2 },
      unverifiedDones: [{ id: '1', title: 'Logo' }],
    },
    { name: 'sales', isInactive: true },
  ]);
  expect((await team.run(['audit'], { env: { DESKS_DESK: 'dev' } })).code).toBe(1);
});
