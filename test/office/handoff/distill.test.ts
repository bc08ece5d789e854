import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { longHandoff } from '../../support/handoffs';
import { openTeam } from '../../support/fake/office';

const file = 'desks/a/HANDOFF.md';

test('the CLI shows, distills and undoes, by desk or by file', async () => {
  const { text } = longHandoff('ko');
  await using team = await openTeam({
    files: { ...agent('a'), [file]: text, 'rules.md': '- Never do it\n'.repeat(900) },
  });
  const before = [...text].length;
  expect(await team.desks('handoff', 'show', 'a')).toMatchObject({
    file,
    text,
    characters: before,
  });
  const { after, archive } = await team.desks('handoff', 'distill', 'a');
  expect(team.has(archive)).toBe(false);
  expect(await team.desks('handoff', 'distill', file, '--apply')).toMatchObject({
    before,
    after,
    archive,
  });
  expect((await team.desks('handoff', 'search', 'a', '2025-09-01'))[0].file).toBe(archive);
  expect(await team.desks('handoff', 'undo', 'a')).toEqual({
    before: after,
    after: before,
    archive,
  });
  expect(team.read(file)).toBe(text);
  expect((await team.run(['handoff', 'undo', 'a'])).code).toBe(1);
  expect((await team.run(['handoff', 'distill', 'gone.md'])).code).toBe(2);
  expect(await team.run(['handoff', 'distill', 'rules.md'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('must stay'),
  });
});

test('the CLI prints a handoff with CR line ends as lines, and names padding that takes room', async () => {
  const text = longHandoff('en', 400).text.replaceAll('\n', '    \r');
  await using team = await openTeam({ files: { 'H.md': text } });
  const { stdout, stderr } = await team.run(['handoff', 'distill', 'H.md']);
  expect(stdout).toContain('\n## Next steps    \n');
  expect(stderr).toContain('spaces at line ends');
});

test('the CLI says when the rules are not enough, and Claude can sort the file', async () => {
  const text = `# H\n\n## Offen\n\n- Angebot einholen\n\n## Protokoll\n\n${'- Pakete verschickt\n'.repeat(600)}`;
  await using team = await openTeam({
    files: { ...agent('a'), 'H.md': text },
    script: () => '{"open": [1], "log": [3]}',
  });
  expect(await team.run(['handoff', 'distill', 'H.md', '--apply'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('--claude'),
  });
  expect(team.read('H.md')).toBe(text);
  const { after } = await team.desks('handoff', 'distill', 'H.md', '--claude');
  const asked = team.requests.length;
  await team.desks('handoff', 'distill', 'H.md', '--claude', '--apply');
  expect(team.requests).toHaveLength(asked);
  expect(after).toBeLessThanOrEqual(10_000);
  expect(team.read('H.md')).toContain('## Open <!-- open -->\n\n### Offen\n\n- Angebot einholen');
  await team.desks('handoff', 'undo', 'H.md');
  expect(team.read('H.md')).toBe(text);
});
