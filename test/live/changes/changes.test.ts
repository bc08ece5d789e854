import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { call, openTeam } from '../../support/office';

test("a command, a file tool, a subagent and a background command are in the work's change, and undone", async () => {
  await using team = await openTeam({
    trust: ['--edits'],
    files: {
      ...agent('sales'),
      '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash'] } }),
      'customers.csv': 'Kim\n',
      'books/2025.xlsx': '\0books',
      'later.sh': 'sleep 1; rm books/2025.xlsx',
      '.env': 'KEY=1\n',
      '.env.example': 'KEY=\n',
    },
    script({ prompt, calls }) {
      const helper = {
        subagent_type: 'general-purpose',
        description: 'Help',
        prompt: 'Reset the keys',
      };
      const steps = prompt.includes('Reset the keys')
        ? [call('Bash', { command: 'cp .env.example .env' })]
        : [
            call('Bash', { command: 'rm customers.csv' }),
            call('Write', { file_path: `${team.folder}/notes/a.md`, content: 'A' }),
            call('Agent', { ...helper, run_in_background: false }),
            call('Bash', { command: 'bash later.sh', run_in_background: true }),
          ];
      return (/Tidy up|Reset the keys/.test(prompt) && steps[calls.length]) || 'Done.';
    },
  });
  await team.desks('ask', 'sales', 'Tidy up');
  await expect.poll(() => team.has('books/2025.xlsx')).toBe(false);
  const [{ id, files }] = await team.desks('changes', 'sales');
  expect(files).toEqual([
    { path: '.env', change: 'edited' },
    { path: 'books/2025.xlsx', change: 'removed', uncertain: true },
    { path: 'customers.csv', change: 'removed' },
    { path: 'notes/a.md', change: 'added' },
  ]);

  expect((await team.desks('undo', id)).conflicts).toEqual([]);
  expect(['.env', 'books/2025.xlsx', 'customers.csv'].map(team.read)).toEqual([
    'KEY=1\n',
    '\0books',
    'Kim\n',
  ]);
  await team.desks('ask', 'sales', 'Anything new?');
  expect(team.requests.at(-1)!.everything).toContain('The user has undone your changes');
});

test('a desk that is at work hears of an undo with the result of its next call', async () => {
  await using team = await openTeam({
    trust: ['--edits'],
    files: agent('sales'),
    async script({ prompt, calls }) {
      // The turn for the handoff follows the answer, and must not write the notes again.
      if (!prompt.includes('Write two notes')) return 'Noted.';
      if (calls.length === 1) await team.desks('undo', (await team.desks('changes'))[0].id);
      const file_path = `${team.folder}/${calls.length}.md`;
      return calls.length < 2 ? call('Write', { file_path, content: 'A' }) : 'Done.';
    },
  });
  await team.desks('ask', 'sales', 'Write two notes');
  expect([team.has('0.md'), team.has('1.md')]).toEqual([false, true]);
  expect(team.requests.at(-1)!.everything).toContain('The user has undone your changes');
});

test('what a process left behind with & does after the answer is in the change', async () => {
  await using team = await openTeam({
    trust: ['--edits'],
    files: {
      ...agent('sales'),
      '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash(bash start.sh)'] } }),
      'customers.csv': 'Kim\n',
      'later.sh': 'until [ -e go ]; do sleep 0.05; done; rm customers.csv',
      'start.sh': 'bash later.sh >/dev/null 2>&1 &',
    },
    script: ({ prompt, calls }) =>
      prompt.includes('Start') && !calls[0] ? call('Bash', { command: 'bash start.sh' }) : 'Done.',
  });
  // On Linux, the sandbox ends such a process with its command.
  await team.desks('sandbox', 'off');
  await team.desks('ask', 'sales', 'Start it');
  team.write({ go: '' });
  await expect.poll(() => team.has('customers.csv')).toBe(false);
  const [{ id, files }] = await team.desks('changes', 'sales');
  expect(files).toContainEqual({ path: 'customers.csv', change: 'removed', uncertain: true });
  await team.run(['undo', id]);
  expect([team.read('customers.csv'), team.has('go')]).toEqual(['Kim\n', true]);
});
