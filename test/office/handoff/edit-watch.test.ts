import { expect, test } from 'vitest';
import { call, openTeam } from '../../support/fake/office';
import { agent } from '../../support/folder';

const file = 'desks/a/HANDOFF.md';
const look = call('Read', { file_path: '.keep' });

test('a desk at work hears at its next step of what the user adds, but not of its own lines', async () => {
  const steps = [look, call('mcp__desks__update_handoff', { lessons: ['Ask early'] }), look, look];
  await using team = await openTeam({
    files: { ...agent('a'), [file]: '# a\n\n## Prohibitions\n\n- Never pay.\n' },
    script: ({ calls }) => {
      if (calls.length === 3)
        team.write({ [file]: team.read(file).replace('pay.', 'pay.\n- Never use paraffin.') });
      return steps[calls.length] ?? 'Done.';
    },
  });
  await team.desks('ask', 'a', 'What is new?');
  expect(team.requests[3]!.everything).not.toContain('Your briefing has changed');
  expect(team.requests[4]!.everything).toContain('Never use paraffin.');
});
