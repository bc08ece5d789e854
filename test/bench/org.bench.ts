import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { inspectTeam } from '../../src/features/org/operations/lint';
import { Router } from '../../src/features/org/routing/router';
import { loadTeam } from '../../src/core/team/team';
import { sealedEnvironment } from '../support/claude';
import { scratchFolder } from '../support/folder';
import { manyDesks } from '../support/many-desks';
import { installPeer, race, type Row } from './measure';

export default async function (): Promise<Row[]> {
  const cclint = path.join(installPeer('@carlrannaberg/cclint@0.2.10'), '.bin/cclint');
  const cli = path.resolve('dist/cli.js');
  using home = scratchFolder();
  const env = sealedEnvironment(home.path);
  const rows: Row[] = [];

  for (const count of [20, 2000]) {
    using team = scratchFolder({ ...manyDesks(count), '.git/HEAD': '' });
    const run =
      (program: string, ...words: string[]) =>
      () => {
        const options = { cwd: team.path, env, maxBuffer: Infinity };
        const { status, stderr } = spawnSync(process.execPath, [program, ...words], options);
        // The team has errors, for which lint exits with 1.
        if (program === cli && (stderr.length > 0 || ![0, 1].includes(status!)))
          throw new Error(`desks ${words[0]}: ${stderr}`);
      };
    const [lint, peer, route] = await race(
      count > 20 ? 9 : 21,
      run(cli, 'lint'),
      run(cclint),
      run(cli, 'route', 'about babace and cebaba'),
    );
    rows.push(
      {
        what: `\`desks lint\`, ${count} agents`,
        value: lint!,
        unit: 'ms',
        peer: { name: 'cclint', value: peer! },
        atMost: 0.5,
      },
      { what: `\`desks route\`, ${count} agents`, value: route!, unit: 'ms' },
    );
  }

  const files = manyDesks(200);
  using team = scratchFolder({ ...files, '.git/HEAD': '' });
  const file = '.claude/agents/desk-7.md';
  const typed = (round: number) => String(files[file]).replace('Glob', `Glob${round}`);
  const own = process.env.CLAUDE_CONFIG_DIR;
  process.env.CLAUDE_CONFIG_DIR = env.CLAUDE_CONFIG_DIR;
  const router = new Router(loadTeam(team.path).desks);
  const [check, rank] = await race(
    21,
    (round) => inspectTeam(team.path, new Map([[path.join(team.path, file), typed(round)]])),
    (round) => router.rank('about babace and cebaba'.slice(0, round + 3)),
  );
  if (own === undefined) delete process.env.CLAUDE_CONFIG_DIR;
  else process.env.CLAUDE_CONFIG_DIR = own;
  return [
    ...rows,
    { what: 'Every check after a keystroke, 200 agents', value: check!, unit: 'ms', atMost: 100 },
    { what: 'Who Takes This? after a keystroke, 200 agents', value: rank!, unit: 'ms', atMost: 16 },
  ];
}
