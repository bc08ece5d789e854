import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openTeam } from '../../support/fake/office';
import { agent, filesIn } from '../../support/folder';

type Team = Awaited<ReturnType<typeof openTeam>>;

const files = { ...agent('a'), ...agent('b') };
const notices = (team: Team) => team.desks('gate', 'list', '--notices');

/** Uses most features, and closes the office. */
async function use(team: Team) {
  await team.desks('up');
  await team.desks('ask', 'a', 'ask b: ping');
  await team.desks('run', '--desk', 'a', '--prompt', 'hello');
  await team.desks('queue', 'move', (await team.desks('queue', 'add', 'First')).id, 'done');
  await team.desks('down');
}

test('a torn last line in every log loses nothing before it or after it', async () => {
  await using team = await openTeam({ files });
  await use(team);
  const logs = filesIn(team.state()).filter((file) => file.endsWith('.jsonl'));
  const exchanges = await team.desks('exchanges');
  const cost = await team.desks('cost');
  expect(logs.length).toBeGreaterThanOrEqual(7);

  for (const log of logs) fs.appendFileSync(log, Buffer.from('{"v":1,"id":"가').subarray(0, -1));

  expect([await team.desks('exchanges'), await team.desks('cost')]).toEqual([exchanges, cost]);
  await team.desks('ask', 'a', 'again');
  expect(await team.desks('exchanges')).toMatchObject([...exchanges, { state: 'returned' }]);
  for (const command of ['jobs', 'report']) await team.desks(command);
  expect(await notices(team)).toEqual([]);
});

test('damaged stores are kept and told of, grant nothing, and do not stop the office', async () => {
  await using team = await openTeam({ files });
  await use(team);
  const stores = new Set([
    ...filesIn(team.env.DESKS_HOME).filter((file) => /(?<!package)\.json$/.test(file)),
    ...['team', 'notices', 'approvals', 'triggers', 'budget', 'webhook'].map((name) =>
      path.join(team.state(), `${name}.json`),
    ),
    path.join(team.env.DESKS_HOME, 'preferences.json'),
  ]);
  const damage = ['', '\0\0\0\0', '{"v":1,"trus', '[]'];
  [...stores].forEach((file, at) => fs.writeFileSync(file, damage[at % damage.length]!));

  // As any command does before it opens an office, this reads where the last one was.
  await team.runAlone(['list']);
  expect((await team.desks('ask', 'a', 'hello')).answer).toContain('hello');

  const told = JSON.stringify(await notices(team));
  for (const name of ['trust.json', 'conversations.json', 'notices.json', 'preferences.json']) {
    expect(told).toContain(`${name} is damaged`);
  }
  await team.desks('down');
  [...stores].forEach((file, at) => {
    const versions = filesIn(path.dirname(file)).filter((other) => other.startsWith(file));
    expect(versions.map((kept) => fs.readFileSync(kept, 'utf8')), file).toContain(
      damage[at % damage.length],
    );
  });
});

test('a merge conflict in desks.json raises one notice, which leaves when it is mended', async () => {
  await using team = await openTeam({ files: { ...files, 'desks/a/HANDOFF.md': '# a\n' } });
  await team.desks('up');

  team.write({ '.claude/desks.json': '{\n<<<<<<< HEAD\n"queue": "a"\n=======\n>>>>>>> b\n}\n' });
  expect((await team.desks('ask', 'a', 'run: touch made.txt')).answer).toContain('merge conflict');

  await expect
    .poll(() => notices(team))
    .toMatchObject([{ action: expect.stringMatching(/line 2: .*merge conflict/) }]);
  team.write({ '.claude/desks.json': '{}' });
  await expect.poll(() => notices(team)).toEqual([]);
});
