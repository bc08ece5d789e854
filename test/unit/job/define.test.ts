import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { perform, user } from '../../../src/core/operation';
import { addJob, editJob, removeJob } from '../../../src/features/job/define';
import { listJobs } from '../../../src/features/job/operations';
import { cronOf, timetableOf, type Timetable } from '../../../src/features/job/timetable';
import { nextRun } from '../../../src/features/job/triggers';
import { agent, scratchFolder } from '../../support/folder';

function workspace(config?: string) {
  const root = scratchFolder({
    ...agent('chief', 'tools: Read, mcp__notion__search'),
    ...agent('shop', 'desk:\n  writes: [shop/**]'),
    ...(config && { '.claude/desks.json': config }),
  });
  const read = () => readFileSync(path.join(root.path, '.claude/desks.json'), 'utf8');
  return { ...root, read, call: { folder: root.path, caller: user } };
}

const plain = { desk: 'chief', prompt: 'Sum up.' };
const daily = (...times: string[]): Timetable => ({ ...timetableOf(), repeat: 'daily', times });

test('a new job holds only what was given', async () => {
  using team = workspace();
  const values = { ...plain, tools: [], output: '', budgetUsd: null, emptyQueue: false };
  const on = { schedule: daily('17:30', '09:00', '12:00'), files: ['inbox'] };
  await perform(addJob, { name: ' 요약 ', values: { ...values, ...on } }, team.call);
  expect(JSON.parse(team.read()).jobs).toEqual({
    요약: { ...plain, tools: [], on: { files: ['inbox'], cron: ['0 9,12 * * *', '30 17 * * *'] } },
  });
});

test('an edit keeps comments, line ends and the values that it does not name', async () => {
  const config = (budget: number, on: string) =>
    `{\n  // ours\n  "jobs": {\n    "${'요약'.normalize('NFD')}": {\n      "desk": "chief", // who\n      "budgetUsd": ${budget},\n${on}      "prompt": "By hand."\n    }\n  }\n}\n`.replaceAll(
      '\n',
      '\r\n',
    );
  using team = workspace(config(1, '      "on": { "cron": "0 9 * * *" },\n'));
  const changes = { budgetUsd: 2, schedule: timetableOf() };
  await perform(editJob, { name: '요약', changes }, team.call);
  expect(team.read()).toBe(config(2, ''));
  await perform(removeJob, { name: '요약' }, team.call);
  expect(await perform(listJobs, {}, team.call)).toEqual([]);
  await expect(perform(editJob, { name: '요약', changes }, team.call)).rejects.toThrow('no job');
});

test.each([
  ['name', 'taken', {}, 'has this name already'],
  ['desk', 'new', { desk: 'chef' }, 'Did you mean "chief"'],
  ['prompt', 'new', { prompt: ' ' }, 'empty'],
  ['output', 'new', { output: 'shop/a.md' }, 'belongs to shop'],
  ['output', 'new', { output: '../a.md' }, 'ordinary file in the folder'],
  ['tools', 'new', { tools: ['Raed'] }, 'Did you mean "Read"'],
  ['budgetUsd', 'new', { budgetUsd: 0 }, 'above 0'],
  ['values.files.0', 'new', { files: ['../x'] }, 'inside the folder'],
  ['values.schedule', 'new', { schedule: daily('') }, 'at what time'],
  ['values.schedule', 'new', { schedule: timetableOf('0 9 30 2 *') }, 'never comes'],
])('a bad %s is refused at its field, and nothing is written', async (field, name, bad, why) => {
  const config = JSON.stringify({ jobs: { taken: plain } });
  using team = workspace(config);
  await expect(
    perform(addJob, { name, values: { ...plain, ...bad } }, team.call),
  ).rejects.toMatchObject({ fields: { [field]: expect.stringContaining(why) } });
  expect(team.read()).toBe(config);
});

test('a job tells what would keep it from running', async () => {
  const jobs = {
    fine: plain,
    server: { ...plain, tools: ['mcp__notion', 'mcp__desks__ask'] },
    unknown: { ...plain, desk: 'nobody' },
    theirs: { ...plain, output: 'shop/{date}.md' },
    lacking: { ...plain, tools: ['Read', 'Bash(ls)'] },
    watching: { ...plain, on: { files: ['inbox/*.csv'] } },
    scheduled: { ...plain, on: { cron: '0 9 * * *' } },
  };
  using team = workspace(JSON.stringify({ jobs }));
  const listed = await perform(listJobs, {}, team.call);
  expect(listed.map(({ obstacles = {} }) => Object.keys(obstacles).join())).toEqual([
    ...['', '', 'desk', 'output,trust', 'tools', 'files,team', 'team'],
  ]);
  expect(listed[4]?.obstacles?.tools).toContain('chief does not have Bash');
});

test('a timetable comes back from its cron lines, and runs at just its times', () => {
  const time = fc
    .tuple(fc.integer({ min: 4, max: 23 }), fc.constantFrom(0, 5, 30))
    .map((parts) => parts.map((part) => String(part).padStart(2, '0')).join(':'));
  const times = fc.uniqueArray(time, { minLength: 1, maxLength: 4 });
  const weekdays = fc.subarray([0, 1, 2, 3, 4, 5, 6], { minLength: 1 });
  fc.assert(
    fc.property(times, weekdays, (times, weekdays) => {
      const cron = cronOf({ ...timetableOf(), repeat: 'weekly', times, weekdays }) ?? [];
      expect(timetableOf(cron)).toMatchObject({
        repeat: 'weekly',
        times: times.toSorted(),
        weekdays,
      });
      let at = new Date(2026, 0, 4).getTime();
      for (const wanted of weekdays.flatMap((day) => times.toSorted().map((one) => [day, one]))) {
        const run = new Date((at = nextRun(cron, at)));
        expect([run.getDay(), run.toTimeString().slice(0, 5)]).toEqual(wanted);
      }
    }),
    { numRuns: 30 },
  );
});

test('the last day of a month is that of each month', () => {
  const cron = cronOf({ ...daily('09:00'), repeat: 'monthly', day: 'L' }) ?? [];
  expect(nextRun(cron, new Date(2027, 1, 1).getTime())).toBe(new Date(2027, 1, 28, 9).getTime());
});
