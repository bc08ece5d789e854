import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { requireDesk } from '../../../src/core/team/names';
import { loadTeam } from '../../../src/core/team/team';
import { joinMemory, leftOutOf, memoryOf } from '../../../src/features/handoff/memory';
import { agent, scratchFolder } from '../../support/folder';

const notes = '.claude/agent-memory/a/MEMORY.md';
const facts = (count: number) =>
  Array.from({ length: count }, (_, at) => `- Supplier ${at} ships from Busan\n`);
const deskIn = (folder: string) => requireDesk(loadTeam(folder), 'a');

it('`memory` notes that fit are given whole, however many lines they have', () => {
  using folder = scratchFolder({ ...agent('a', 'memory: project'), [notes]: facts(500).join('') });
  const memory = memoryOf(folder.path, deskIn(folder.path));
  expect(joinMemory(memory)).toContain(facts(500).join('').trim());
  expect(memory.troubles).toEqual([]);
  expect(leftOutOf(folder.path, deskIn(folder.path))).toEqual([]);
});

it('of notes that do not fit, the rules are given, the cut is told, and the rest can be recalled', () => {
  using folder = scratchFolder({
    ...agent('a', 'memory: project'),
    [notes]: `${facts(2000).join('')}- Never pay early\n`,
    'desks/a/HANDOFF.md': '# a\n',
    'desks/a/HANDOFF.archive.2026-03-02.md': '- Acme is blacklisted\n',
  });
  const memory = memoryOf(folder.path, deskIn(folder.path));
  const given = joinMemory(memory);
  expect(given).toMatch(/too long to load whole[^]*Never pay early/);
  expect(memory.troubles).toMatchObject([{ kind: 'cut', file: path.join(folder.path, notes) }]);
  const [rest, archive] = leftOutOf(folder.path, deskIn(folder.path));
  expect(facts(2000).filter((fact) => given.includes(fact) === rest!.text.includes(fact))).toEqual(
    [],
  );
  expect(archive!.text).toContain('Acme');
});

it('notes are not read through a link that leads out of the folder', () => {
  using outside = scratchFolder({ 'a/MEMORY.md': 'Private' });
  using folder = scratchFolder(agent('a', 'memory: project'));
  symlinkSync(outside.path, path.join(folder.path, '.claude/agent-memory'), 'junction');
  expect(joinMemory(memoryOf(folder.path, deskIn(folder.path)))).not.toContain('Private');
});
