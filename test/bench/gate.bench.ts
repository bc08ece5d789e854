import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { AuditLog } from '../../src/features/gate/audit-log';
import { toolUseOf } from '../../src/agents/claude/tool-use';
import { CallChecker } from '../../src/features/gate/checker';
import { defaultHandoff } from '../../src/core/team/handoff-file';
import { loadTeam } from '../../src/core/team/team';
import { sealedEnvironment } from '../support/claude';
import { agent, scratchFolder } from '../support/folder';
import { ordinaryCommands, pushSpellings } from '../support/gate-commands';
import { race, type Row } from './measure';

/** The least that a gate written as a command hook does: start, read the call, test a pattern. */
const commandHook = `/git\\s+push/.test(JSON.parse(require('fs').readFileSync(0)).command)`;

export default async function (): Promise<Row[]> {
  using home = scratchFolder();
  const env = sealedEnvironment(home.path);
  const own = { ...process.env };
  Object.assign(process.env, env);
  try {
    return [...(await rowsFor(20, env)), ...(await rowsFor(200, env))];
  } finally {
    for (const name of Object.keys(env)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, own);
  }
}

async function rowsFor(count: number, env: NodeJS.ProcessEnv): Promise<Row[]> {
  const names = Array.from({ length: count }, (_, index) => `desk-${index}`);
  const files = names.map((name) =>
    agent(name, `desk:\n  writes: [out/${name}/**, "data/${name}-*.csv"]`),
  );
  using folder = scratchFolder(Object.assign({ '.git/HEAD': '' }, ...files));
  const checker = new CallChecker(loadTeam(folder.path), defaultHandoff);
  const audit = new AuditLog(folder.path);
  const verdictOn = (tool: string, input: Record<string, unknown>) => {
    checker.check('desk-0', { ...toolUseOf(tool, input), cwd: folder.path });
    audit.append({ at: Date.now(), desk: 'desk-0', type: 'passed', tool });
  };

  const commands = [...ordinaryCommands, ...pushSpellings];
  const each = await race(9, ...commands.map((command) => () => verdictOn('Bash', { command })));
  const long = `cat > out/desk-0/report.md <<'EOF'\n${'One line of a long report.\n'.repeat(4000)}EOF`;
  const [write, heredoc, hook] = await race(
    15,
    () => verdictOn('Write', { file_path: path.join(folder.path, 'out/desk-0/new/a.md') }),
    () => verdictOn('Bash', { command: long }),
    () => spawnSync(process.execPath, ['-e', commandHook], { input: '{"command": "ls"}' }),
  );

  const records = count * 1000;
  for (let index = 0; index < records; index++) {
    audit.append({ at: Date.now(), desk: names[index % count]!, type: 'passed', tool: 'Read' });
  }
  const [report] = await race(3, () => {
    const { status, stderr } = spawnSync(process.execPath, [path.resolve('dist/cli.js'), 'audit'], {
      cwd: folder.path,
      env,
    });
    if (status !== 0) throw new Error(`desks audit: ${stderr}`);
  });

  const verdict = (what: string, value: number): Row => ({
    what: `Gate verdict, ${what}, ${count} desks`,
    value,
    unit: 'ms',
    atMost: 5,
  });
  const mean = each.reduce((sum, time) => sum + time) / each.length;
  return [
    {
      ...verdict(`mean of ${commands.length} commands`, mean),
      peer: { name: 'a Node command hook', value: hook! },
      atMost: 0.5,
    },
    verdict('slowest command', Math.max(...each)),
    verdict('a file write', write!),
    verdict('a 100 KB command', heredoc!),
    { what: `\`desks audit\`, ${records} records`, value: report!, unit: 'ms' },
  ];
}
