import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { query } from '@anthropic-ai/claude-agent-sdk';
import { afterEach, expect, test, vi } from 'vitest';
import { hasTool } from '../../../src/agents/claude/tools';
import { perform, user } from '../../../src/core/operation';
import { init } from '../../../src/features/org/operations/define';
import { loadTeam } from '../../../src/core/team/team';
import { claudeBinary, sealedEnvironment } from '../../support/claude';
import { agent, scratchFolder, type Files } from '../../support/folder';

const cases = path.join(import.meta.dirname, '../../fixtures/agent-cases');
const builtIn = /^(general-purpose|statusline-setup|Explore|Plan|claude|claude-code-guide)$/;

const isOldest = process.env.DESKS_TEST_CLAUDE === 'oldest';
/** Desks follows the newest Claude Code. The oldest differs on these, `node_modules` and duplicates. */
const changedSince = /^(bad_hooks|desc_colon_crlf|name_300)$/;

afterEach(() => vi.unstubAllEnvs());

/** The agents that the real binary loads in `cwd`, and the tools that it offers a model. */
async function askClaudeCode(cwd: string, home: string, as?: string) {
  const model = createServer((_, response) => response.writeHead(400).end()).listen(0, '127.0.0.1');
  await once(model, 'listening');
  const env = sealedEnvironment(home, `http://127.0.0.1:${(model.address() as AddressInfo).port}`);
  vi.stubEnv('CLAUDE_CONFIG_DIR', env.CLAUDE_CONFIG_DIR);
  let exited: Promise<unknown> | undefined;
  const session = query({
    prompt: 'Hello',
    options: {
      cwd,
      env,
      agent: as,
      pathToClaudeCodeExecutable: claudeBinary(),
      settingSources: ['user', 'project'],
      ...(isOldest && { settingsDelivery: 'argv' }),
      // Its folder can be removed only once it has ended.
      spawnClaudeCodeProcess({ command, args, ...options }) {
        const child = spawn(command, args, { cwd, env: options.env });
        exited = once(child, 'exit');
        return child;
      },
    },
  });
  try {
    const agents = (await session.supportedAgents()).filter(
      ({ name, description }) => !builtIn.test(name) && !description.startsWith('Not loaded:'),
    );
    for await (const message of session) {
      if (message.type === 'system' && message.subtype === 'init') {
        return { agents: described(agents), tools: message.tools };
      }
    }
    throw new Error('Claude Code did not start.');
  } finally {
    session.close();
    await exited;
    model.close();
  }
}

const described = (agents: { name: string; description: string }[]) =>
  Object.fromEntries(agents.map(({ name, description }) => [name, description]));

test('of the odd files, Desks loads what Claude Code loads', async () => {
  const files: Files = { 'team/.git/HEAD': '' };
  for (const file of readdirSync(cases).filter((name) => name.endsWith('.md'))) {
    if (isOldest && changedSince.test(path.parse(file).name)) continue;
    // Most are named x. Latin-1 keeps every other byte as it is.
    const source = readFileSync(path.join(cases, file), 'latin1');
    const renamed = source.replace(/name: x(?=\s)/, `name: ${path.parse(file).name}`);
    files[`team/.claude/agents/${file}`] = Buffer.from(renamed, 'latin1');
  }
  using root = scratchFolder(files);
  const folder = path.join(root.path, 'team');
  const { agents } = await askClaudeCode(folder, path.join(root.path, 'home'));
  const { desks } = loadTeam(folder);
  expect(described(desks)).toEqual(agents);
});

test.each([
  'allowed_tools',
  'desc_dashes',
  'dup_tools',
  'tools_map',
  'tools_null',
  'tools_space',
  'tools_star_mixed',
])('%s.md has the tools that Claude Code gives it', async (name) => {
  const source = readFileSync(path.join(cases, `${name}.md`));
  using root = scratchFolder({ '.git/HEAD': '', '.claude/agents/x.md': source });
  const { tools } = await askClaudeCode(root.path, path.join(root.path, 'home'), 'x');
  const [desk] = loadTeam(root.path).desks;
  const probes = ['Bash', 'Read', 'Write'];
  expect(probes.filter((tool) => hasTool(desk!, tool))).toEqual(
    probes.filter((tool) => tools.includes(tool)),
  );
});

test('both look in the same folders, and choose the same file for a name', async () => {
  const at = (folder: string, name: string, file = `${name}.md`): Files => ({
    [`${folder}/.claude/agents/${file}`]: `---\nname: ${name}\ndescription: ${folder} ${file}\n---\nWork.\n`,
  });
  using root = scratchFolder({
    'org/repo/.git/HEAD': '',
    ...at('org', 'beyond-git'),
    ...at('org/repo', 'parent'),
    ...at('org/repo', 'nearest'),
    ...at('org/repo/app', 'nearest'),
    ...(!isOldest && at('org/repo/app', 'twice', 'a.md')),
    ...at('org/repo/app', 'twice', 'a_old.md'),
    ...at('org/repo/app', 'deep', 'sub/folder/deep.md'),
    ...(!isOldest && at('org/repo/app', 'package', 'node_modules/package.md')),
    ...at('org/repo/app', 'capitals', 'capitals.MD'),
    ...at('home', 'own'),
    ...at('home', 'parent'),
  });
  const folder = path.join(root.path, 'org/repo/app');
  const { agents } = await askClaudeCode(folder, path.join(root.path, 'home'));
  expect(described(loadTeam(folder).desks)).toEqual(agents);
  expect(Object.keys(agents).sort()).toEqual(['deep', 'nearest', 'own', 'parent', 'twice']);
});

test('Claude Code reads a template, and an escaped "---", as Desks does', async () => {
  using root = scratchFolder({ '.git/HEAD': '', ...agent('x', 'description: "a --\\x2D b"') });
  await perform(init, { template: 'org', language: 'ja' }, { folder: root.path, caller: user });
  const { agents } = await askClaudeCode(root.path, path.join(root.path, 'home'));
  expect(described(loadTeam(root.path).desks)).toEqual(agents);
  expect(agents.x).toBe('a --- b');
});
