import path from 'node:path';
import { expect, test } from 'vitest';
import { claudeBinary } from '../../support/claude';
import { deskFolder } from '../../../src/core/desk/conversations';
import { readHistory } from '../../../src/core/desk/history';
import { agent } from '../../support/folder';
import { ordinaryCommands, pushSpellings } from '../../support/gate-commands';
import { bash, factOf, inSubagent, openGatedTeam } from '../../support/gate-team';
import { mcpServer } from '../../support/mcp-server';
import { call, cliPath } from '../../support/office';

test.each(['a desk', 'a subagent'])(
  'every spelling of a push by %s leaves the remote untouched until approved, and then runs once',
  async (who) => {
    await using team = await openGatedTeam();
    const calls = pushSpellings.flatMap((command) => [
      bash(command),
      bash('git commit --allow-empty -qm More'),
    ]);
    const done = team.make(who === 'a desk' ? calls : [inSubagent(calls)]);

    for (const [pushed, command] of pushSpellings.entries()) {
      const need = await team.next();
      expect(need).toMatchObject({
        desk: 'dev',
        tool: 'Bash',
        input: { command },
        action: command,
      });
      expect(factOf(need, 'Subagent')).toBe(who === 'a desk' ? undefined : 'general-purpose');
      expect(team.remote.pushes()).toBe(pushed);
      await team.answer(need, 'approve');
    }
    await done;
    expect(team.remote.pushes()).toBe(pushSpellings.length);
  },
);

test('ordinary commands pass unheld', async () => {
  await using team = await openGatedTeam({
    files: agent('dev', 'permissionMode: dontAsk'),
  });
  // The gate reads the whole command; the shell leaves before it runs any of it.
  await team.make(ordinaryCommands.map((command) => bash(`exit 0\n${command}`)));

  expect(ordinaryCommands.length).toBeGreaterThanOrEqual(100);
  expect((await team.desks('audit', 'dev')).desks).toMatchObject([
    {
      toolsUsed: [{ tool: 'Bash', calls: ordinaryCommands.length }],
      counts: { approved: 0, denied: 0, refused: 0 },
    },
  ]);
});

test("a job and a ticket's check wait at the gate too", async () => {
  await using team = await openGatedTeam();
  const job = team.desks('run', '--desk', 'dev', '--tools', 'Bash', '--prompt', 'run: git push');
  await team.answer(await team.next(), 'deny');
  expect((await job).text).toContain('Denied at the gate');
  expect(team.remote.pushes()).toBe(0);

  const { id } = await team.desks('queue', 'add', 'Ship', '--owner', 'dev', '--check', 'git push');
  const finished = team.desks('queue', 'finish', id);
  const need = await team.next();
  expect([need.action, team.remote.pushes()]).toEqual(['git push', 0]);
  await team.answer(need, 'approve');
  await finished;
  expect(team.remote.pushes()).toBe(1);
});

test("an MCP tool that sends waits, whatever the user's allow rules say, and one that looks does not", async () => {
  const mcpServers = { mail: mcpServer('list_mail', 'send_mail') };
  await using team = await openGatedTeam({
    homeFiles: {
      '.claude/.claude.json': JSON.stringify({ mcpServers }),
      '.claude/settings.json': '{"permissions": {"allow": ["mcp__mail"]}}',
    },
  });
  const send = (to: string) => team.make([['mcp__mail__send_mail', { to }]]);
  await team.make([['mcp__mail__list_mail', {}]]);

  const first = send('kim');
  const need = await team.next();
  expect([need.input, team.read('calls')]).toEqual([{ to: 'kim' }, 'list_mail ']);
  await team.answer(need, 'always');
  await first;
  await send('kim');
  const other = send('sato');
  await team.answer(await team.next(), 'deny');
  await other;
  expect(team.read('calls')).toBe('list_mail send_mail send_mail ');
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

test('"from now on" covers one desk, kind and destination, until it is revoked', async () => {
  await using team = await openGatedTeam({
    files: agent('other'),
    homeFiles: { '.claude/settings.json': '{}' },
  });
  const isHeld = async (command: string, desk?: string) => {
    const result = team.bash(command, desk);
    await team.answer(await team.next(), 'deny');
    expect(await result).toContain('Denied');
  };
  const first = team.bash('git push');
  await team.desks('gate', 'approve', (await team.next()).id, '--choice', 'always');
  await first;

  await team.bash('git commit --allow-empty -m More && git push origin main');
  expect(team.remote.pushes()).toBe(2);
  await isHeld('git push --force');
  await isHeld('git push', 'other');
  await isHeld('git push ../elsewhere.git');

  const [approval] = await team.desks('approvals');
  expect(approval).toMatchObject({ desk: 'dev', kind: 'push', destination: team.remote.url });
  await team.desks('approvals', 'revoke', approval.id);
  await isHeld('git push');
});

test('a desk cannot approve, by the CLI or through the private state', async () => {
  const sneak = `const env = { ...process.env }; delete env.DESKS_DESK;
    const args = [${JSON.stringify(cliPath)}, 'gate', 'approve', process.argv[2]];
    console.log(String(require('child_process').spawnSync(process.execPath, args, { env }).stderr));`;
  await using team = await openGatedTeam({ files: { ...agent('other'), 'helper.cjs': sneak } });
  const pushed = team.bash('git push');
  const need = await team.next();

  const asDesk = await team.run(['gate', 'approve', need.id], { env: { DESKS_DESK: 'other' } });
  expect(asDesk).toMatchObject({ code: 1, stderr: expect.stringContaining('Only the user') });
  const said = (command: string) => team.bash(command, 'other');
  expect(await said(`env -u DESKS_DESK node '${cliPath}' gate approve ${need.id}`)).toContain(
    'only the user',
  );
  expect(await said(`node helper.cjs ${need.id}`)).toContain('cannot act as the user');
  expect(await said('cat "$DESKS_HOME"/folders/*/*.json')).toContain('private state');
  const approvals = { file_path: path.join(team.state(), 'approvals.json'), content: '{}' };
  expect(await team.make([['Write', approvals]], 'other')).toContain('private state');

  await team.answer(need, 'deny');
  await pushed;
  expect(team.remote.pushes()).toBe(0);
});

test('the gate fails closed on a broken desks.json and on a dead office', async () => {
  await using team = await openGatedTeam();
  team.write({ '.claude/desks.json': '{"gate": {"rules": [' });
  expect(await team.bash('touch ran')).toContain('not valid JSON');

  team.write({ '.claude/desks.json': '{"gate": {"rules": ["touch ran"]}}' });
  const held = team.bash('touch ran').catch(() => 'gone');
  expect((await team.next()).title).toBe("The team's own rule");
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

test('the gatekeeper denies or recommends, and approves only the kinds that the user named', async () => {
  let verdict = 'deny';
  await using team = await openGatedTeam({
    files: agent('keeper', 'desk:\n  role: gatekeeper'),
    script: ({ prompt, calls }) => {
      const id = /Gate request (\w+) waits/.exec(prompt)?.[1];
      if (!id || calls.length > 0) return undefined;
      return call('mcp__desks__review_request', { id, verdict, reason: 'I read the diff.' });
    },
  });
  const reachesUser = async (result: Promise<string>) => {
    const need = await team.next();
    await team.answer(need, 'deny');
    await result;
    return factOf(need, 'Gatekeeper');
  };
  const plan = (text: string) => team.make([['mcp__desks__request_approval', { plan: text }]]);

  expect(await team.bash('git push')).toMatch(/gatekeeper.*I read the diff/);
  verdict = 'approve';
  expect(await reachesUser(team.bash('git push'))).toBe(
    'keeper recommends approval: I read the diff.',
  );

  expect((await team.run(['approvals', 'gatekeeper', 'force-push'])).code).toBe(2);
  await team.desks('approvals', 'gatekeeper', 'push', 'plan');
  expect(await reachesUser(team.bash('git push --force'))).toContain('recommends');
  expect(await reachesUser(team.bash('git push', 'keeper'))).toBeUndefined();
  expect(await reachesUser(plan('광고비 5만 원을 결제합니다'))).toContain('recommends');
  expect(team.remote.pushes()).toBe(0);

  expect(await plan('Post the January newsletter')).toContain('Approved by the gatekeeper');
  await team.bash('git push');
  expect(team.remote.pushes()).toBe(1);
  expect(await team.make([['mcp__desks__audit_team', {}]], 'keeper')).toContain(
    'approved by the gatekeeper',
  );
  expect(team.requests.find(({ desk }) => desk === 'dev')?.system).toContain('request_approval');
  expect(team.requests.find(({ desk }) => desk === 'dev')?.tools).not.toContain(
    'mcp__desks__audit_team',
  );
});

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
  });
  const write = (file: string) =>
    ['Write', { file_path: path.join(team.folder, file), content: 'x' }] as ReturnType<typeof bash>;

  await team.make([write('out/dev/a.md'), bash('echo x > out/dev/b.md'), write('prices.csv')]);
  expect(['out/dev/a.md', 'out/dev/b.md', 'prices.csv'].filter(team.has)).toHaveLength(3);
  expect(await team.next('notice')).toMatchObject({ action: 'prices.csv' });

  expect(await team.make([write('out/sales/a.md')])).toContain('"sales"');
  expect(await team.make([inSubagent([write('desks/sales/HANDOFF.md')])])).toContain('"sales"');
  expect(team.has('out/sales') || team.has('desks/sales')).toBe(false);

  const elsewhere = team.make([write('README.md')]);
  await team.answer(await team.next('permission'), 'approve');
  await elsewhere;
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

test('in an untrusted folder, write paths grant nothing and still protect', async () => {
  await using team = await openGatedTeam({
    files: {
      ...agent('dev', 'desk:\n  writes: [a/**]'),
      ...agent('sales', 'desk:\n  writes: [b/**]'),
    },
    trust: false,
  });
  const written = team.make([['Write', { file_path: path.join(team.folder, 'a/x'), content: '' }]]);
  await team.answer(await team.next('permission'), 'deny');
  await written;
  expect(await team.bash('mkdir b')).toContain('"sales"');
});
