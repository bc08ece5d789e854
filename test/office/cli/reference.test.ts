import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contributes } from '../../../package.json';
import titles from '../../../package.nls.json';
import { agent } from '../../support/folder';
import { openTeam } from '../../support/fake/office';

const reference = readFileSync('docs/reference/commands.md', 'utf8');
const missing = (names: string[]) => names.filter((name) => !reference.includes(name));

test('the reference names every command, setting and desk tool', async () => {
  await using team = await openTeam({ files: agent('gate', 'desk:\n  role: gatekeeper') });
  await team.desks('ask', 'gate', 'hello');
  const { stdout } = await team.run(['--help']);
  const hidden = contributes.menus.commandPalette.filter(({ when }) => when === 'false');

  const names = [
    ...[...stdout.matchAll(/^ {2}(?!help)(\w[\w-]*)/gm)].map(([, name]) => `\`${name}\``),
    ...team.requests[0]!.tools.flatMap(
      (tool) => tool.match(/(?<=^mcp__desks__).*/)?.map((name) => `\`${name}\``) ?? [],
    ),
    ...[contributes.configuration].flat().flatMap(({ properties }) => Object.keys(properties)),
    ...contributes.commands
      .filter(({ command }) => !hidden.some((entry) => entry.command === command))
      .map(({ title }) => titles[title.slice(1, -1)].replace('…', '')),
  ];

  expect(names.length).toBeGreaterThan(100);
  expect(missing(names)).toEqual([]);
});
