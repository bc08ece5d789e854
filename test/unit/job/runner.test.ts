import { writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { planRun } from '../../../src/features/job/run-plan';
import { Runner } from '../../../src/features/job/runner';
import { Runs } from '../../../src/features/job/runs';
import { loadTeam } from '../../../src/core/team/team';
import { agent, scratchFolder } from '../../support/folder';

const wide = { desk: 'chief', prompt: 'Go.', tools: ['Bash'], budgetUsd: 50 };
const files = {
  ...agent('chief'),
  '.claude/desks.json': JSON.stringify({ jobs: { wide, report: { ...wide, output: 'a.md' } } }),
};
const plan = (folder: string, request: object, trusted = true) =>
  planRun({ fields: {}, ...request }, { team: loadTeam(folder), trusted, day: '2026-03-01' });
const prompt = { fields: { prompt: 'Go.' } };

test("an untrusted folder's job gets no grant and no raised budget, but the user's flags count", () => {
  using folder = scratchFolder(files);
  const untrusted = (request: object) => plan(folder.path, request, false);
  expect(untrusted({ job: 'wide' })).toMatchObject({ budgetUsd: 3, isPreapproved: false });
  expect(untrusted({ job: 'wide', fields: { budgetUsd: 9, tools: 'Bash' } })).toMatchObject({
    budgetUsd: 9,
    isPreapproved: true,
  });
  expect(() => untrusted({ job: 'report' })).toThrow('Trust this folder');
  expect(plan(folder.path, { job: 'wide' })).toMatchObject({ budgetUsd: 50, isPreapproved: true });
});

const writeOutput = (_: unknown, file: string, text: string) => writeFile(file, text);

test('prompts under one label take turns, and more than 100 at once are refused', async () => {
  using folder = scratchFolder(files);
  const steps: string[] = [];
  const runner = new Runner(
    new Runs(folder.path),
    async () => {
      steps.push('start');
      await new Promise(setImmediate);
      steps.push('end');
      return 'Done.';
    },
    writeOutput,
  );
  const one = plan(folder.path, prompt);
  const runs = Array.from({ length: 100 }, () => runner.run(one));
  await expect(runner.run(one)).rejects.toThrow('100 runs');
  await Promise.all(runs);
  expect(steps.join()).toBe(Array(100).fill('start,end').join());
});

test('an answer that was paid for is kept when its output cannot be written', async () => {
  using folder = scratchFolder(files);
  const runner = new Runner(new Runs(folder.path), async () => 'The answer.', writeOutput);
  expect(
    await runner.run(
      plan(folder.path, {
        ...prompt,
        outputFile: `${folder.path}/.claude/desks.json/below-a-file.md`,
      }),
    ),
  ).toMatchObject({
    ok: false,
    text: 'The answer.',
    answerFile: expect.stringMatching(/\.md$/),
    reason: expect.stringContaining('could not be written'),
  });
});
