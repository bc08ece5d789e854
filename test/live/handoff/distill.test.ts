import { expect, test } from 'vitest';
import { openTeam } from '../../support/office';

test('a handoff at the limit of lines is distilled in a heap of 128 MB', async () => {
  const items = Array.from({ length: 99_990 }, (_, at) => `- [x] Lot ${at} was inspected\n`);
  await using team = await openTeam({ files: { 'H.md': `## Done\n\n${items.join('')}` } });
  const env = { NODE_OPTIONS: '--max-old-space-size=128' };
  expect(await team.run(['handoff', 'distill', 'H.md', '--apply'], { env })).toMatchObject({
    code: 0,
  });
  expect(team.read('H.md').length).toBeLessThan(10_000);
});
