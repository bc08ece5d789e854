import path from 'node:path';
import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { pushSpellings } from '../../support/gate-commands';
import { bash, factOf, inSubagent, openGatedTeam } from '../../support/gate-team';
import { cliPath } from '../../support/office';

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
