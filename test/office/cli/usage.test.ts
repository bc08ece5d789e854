import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

test.each([
  [['lst'], 'Did you mean list?'],
  [['gate', 'aprove', '1'], '"desks gate" has no command "aprove". It has: list, approve, deny'],
  [['decide'], 'Name one of these commands.'],
  [['handoff'], 'Name one of these commands.'],
  [['ask', 'chief', 'two', 'words'], 'in quotes.\nSee "desks ask --help".'],
  [['queue', 'add', '- a list item'], 'Put -- before a text'],
  [['ask', 'chief', 'hi', '--timeout', '99999'], 'timeoutSeconds: The limit is 86400.'],
  [['list', '--jsno'], 'There is no option "--jsno". Did you mean --json?'],
  [['list', 'all'], 'takes no further words'],
  [['ask'], '"desk" is missing.'],
  [['new', 'shop'], '"--about <words>" is missing.'],
  [['new', 'shop', '--about'], '"--about <words>" needs a value.'],
  [['init', "it's"], `template cannot be "it's". Use one of: flat, org.`],
  [['edit', 'chief', '--cap', 'x'], '--cap <usd> cannot be "x". It must be a number above 0.'],
  [['edit', 'chief'], 'Say what is to change.'],
  [['delegate', '--wait', 'Check it'], 'Put --wait last'],
  [['exchanges', '--last', '1.5'], 'last: It must be a whole number.'],
])('%j exits with 2 and says what to do, also as JSON', async (words, said) => {
  await using team = await openTeam({ files: agent('chief'), trust: false });
  const { code, stdout, stderr } = await team.runAlone(['--json', ...words]);
  expect(code).toBe(2);
  expect(JSON.parse(stdout)).toEqual({ error: expect.stringContaining(said) });
  expect(stderr).toContain(said);
});

test('a group of commands takes the options of its default one', async () => {
  await using team = await openTeam({ trust: false });
  expect(await team.desks('queue', '--status', 'open')).toEqual([]);
});
