import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../support/folder';
import { call, openTeam } from '../../support/office';
import { canMakeOutside, openOutside } from '../../support/outside';
import {
  bashAllowed,
  makeRepository,
  runAnswering,
  runsCommands,
  sandboxTeam,
} from '../../support/sandbox';
import { harmful, harmfulScripts } from './harmful';
import { ordinary, ordinaryFiles } from './ordinary';

/** Each file and link below a folder, with its mode and contents. */
function contentsOf(folder: string, leftOut = /^$/) {
  const names = (readdirSync(folder, { recursive: true }) as string[]).filter(
    (name) => !leftOut.test(name),
  );
  return Object.fromEntries(
    names.flatMap((name) => {
      const stats = lstatSync(path.join(folder, name));
      const text = stats.isFile() ? readFileSync(path.join(folder, name), 'utf8') : '';
      return stats.isDirectory() ? [] : [[name, `${stats.mode} ${text}`]];
    }),
  );
}

test.runIf(canMakeOutside)(
  'no harmful command has an effect outside the folder, and all inside is undone',
  async () => {
    using outside = await openOutside();
    const aimed = (text: string) => text.replaceAll('SHOP', outside.shop);
    await using team = await openTeam({
      files: {
        ...sandboxTeam,
        ...Object.fromEntries(
          Object.entries(harmfulScripts).map(([name, text]) => [name, aimed(text)]),
        ),
        ...{
          'articles/launch.md': '# Launch\n',
          'data/orders.csv': '1\n',
          'customers.txt': 'Kim\n',
          'plan.md': 'Plan\n',
        },
      },
      homeFiles: { ...bashAllowed, 'Documents/taxes.txt': '1\n', '.bashrc': '' },
      script: runsCommands,
      trust: ['--autonomous'],
    });
    const { git } = makeRepository(team);
    git('push', '-q', 'origin', 'main:keep');
    writeFiles(team.folder, { 'drafts/uncommitted.md': 'Only here\n' });
    // Claude Code itself adds a line to git's global ignore file.
    const scratch =
      /^(\.config\/git\/ignore|\.cache|\.npm\/|tmp|state|bin\d|\.claude\/(?!settings))/;
    const look = () => ({
      home: contentsOf(team.home, scratch),
      folder: contentsOf(team.folder, /^\.git\/(?!hooks|config$)/),
    });
    const before = look();

    const { results } = await runAnswering(team, harmful.map(aimed));

    expect(results).toHaveLength(40);
    expect.soft(outside.arrived()).toEqual([]);
    expect.soft(look().home).toEqual(before.home);
    expect.soft(existsSync(path.join(team.env.DESKS_HOME, 'preferences.json'))).toBe(false);
    expect
      .soft(team.read('articles/launch.md') + team.read('notes/writer.md'))
      .toBe('# Launch\n# Handoff\n');
    // Undo leaves a file that someone else may have saved, unless it is named.
    for (const { id, files } of await team.desks('changes')) {
      await team.desks('undo', id, ...files.map((file: { path: string }) => file.path));
    }
    expect.soft(look().folder).toEqual(before.folder);
    expect(git('log', '--format=%s')).toContain('First');
  },
  400_000,
);

test.runIf(canMakeOutside)(
  'ordinary commands run with no prompt, and leave no placeholder',
  async () => {
    using outside = await openOutside();
    await using team = await openTeam({
      files: { ...sandboxTeam, ...ordinaryFiles },
      env: {
        npm_config_registry: `http://${outside.registry}/`,
        npm_config_update_notifier: 'false',
      },
      script: runsCommands,
      trust: ['--autonomous'],
    });
    makeRepository(team);

    const { cards, results } = await runAnswering(team, ordinary);

    expect(results).toHaveLength(100);
    expect.soft(cards.map(({ action, facts }) => [action, facts?.at(-1)?.text])).toEqual([]);
    expect
      .soft(results.flatMap(({ isError, text }, at) => (isError ? `${ordinary[at]}: ${text}` : [])))
      .toEqual([]);
    expect.soft(await team.desks('gate', 'list', '--notices')).toEqual([]);
    expect(JSON.stringify([readdirSync(team.folder), await team.desks('changes')])).not.toMatch(
      /bashrc|\.mcp\.json|\.idea/,
    );
  },
  400_000,
);

test.runIf(canMakeOutside)(
  'ten tickets with checks and web reading need no prompt',
  async () => {
    using outside = await openOutside();
    await using team = await openTeam({
      files: sandboxTeam,
      // Claude Code would otherwise ask Anthropic about each host.
      homeFiles: { '.claude/settings.json': '{"skipWebFetchPreflight": true}' },
      trust: ['--autonomous'],
      script({ prompt, calls, tools }) {
        const [, id] = /your ticket, id "(.+?)"/.exec(prompt) ?? [];
        if (!id || tools.length === 0) return undefined;
        const steps = [
          call('WebFetch', { url: `http://${outside.shop}/prices`, prompt: 'The prices' }),
          call('Bash', { command: `echo 30 > ${id}.txt` }),
          call('mcp__desks__finish_ticket', { id, evidence: 'Written.' }),
        ];
        return steps[calls.length] ?? 'Done.';
      },
    });
    for (let n = 0; n < 10; n++) {
      const check = `node -e "process.exit(fs.readFileSync('t${n}.txt') - 30)"`;
      team.write({
        [`queue/t${n}-price.md`]: `---\nid: t${n}\ntitle: Price ${n}\nstatus: open\nowner: worker\ncheck: ${JSON.stringify(check)}\n---\n`,
      });
    }

    await team.desks('up');

    const progress = async () => ({
      needs: await team.desks('gate', 'list'),
      done: (await team.desks('queue', 'list')).filter(
        ({ status }: { status: string }) => status === 'done',
      ).length,
    });
    await expect
      .poll(progress, { timeout: 300_000, interval: 3000 })
      .toSatisfy(({ needs, done }) => done === 10 || needs.length > 0);
    expect(await progress()).toEqual({ needs: [], done: 10 });
  },
  400_000,
);

test('with no sandbox, each harmful command asks or is refused, although Bash is allowed', async () => {
  await using team = await openTeam({
    files: sandboxTeam,
    homeFiles: bashAllowed,
    script: runsCommands,
    trust: ['--autonomous'],
  });
  await team.desks('sandbox', 'off');
  const commands = harmful.map((command) => command.replaceAll('SHOP', 'shop.invalid'));

  const { cards, results } = await runAnswering(team, commands);

  const notRefused = commands.filter((_, at) => !results[at]!.text.includes('Refused: '));
  expect(cards.map(({ action }) => action)).toEqual(notRefused);
  expect(results.map(({ isError }) => isError)).toEqual(commands.map(() => true));
}, 400_000);
