import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { skillsIn } from '../../../src/agents';
import { Log } from '../../../src/base/log';
import { entrySchema, type Entry } from '../../../src/core/desk/entry';
import { History, historyAround } from '../../../src/core/desk/history';
import { scratchFolder } from '../../support/folder';

test('any stretch of a history of megabytes can be read, also after its process has ended', () => {
  using folder = scratchFolder();
  const text = '린넨 '.repeat(3000);
  const all = Array.from({ length: 220 }, (_, at): Entry => ({
    id: `${at}`,
    at,
    kind: 'text',
    text,
  }));
  new Log(path.join(folder.path, 'history.jsonl'), entrySchema).rewrite(all);
  new History(folder.path, { show() {}, origin: () => ({}) }).tidy();

  fc.assert(
    fc.property(fc.nat(220), fc.nat(230), fc.nat(30), (at, earlier, later) => {
      const { entries, ...more } = historyAround(folder.path, { at, earlier, later });
      const wanted = all.slice(Math.max(0, at - earlier), at + later);
      expect(entries.map(({ id }) => id)).toEqual(wanted.map(({ id }) => id));
      expect(more).toEqual({ hasEarlier: at > earlier, hasLater: at + later < all.length });
    }),
    { numRuns: 12, examples: [[220, 230, 0]] },
  );
});

test("a folder's skills are those that a user may ask for, however their files were saved", () => {
  using folder = scratchFolder({
    '.claude/skills/quote/SKILL.md': '\uFEFF---\r\ndescription: Write a quote\r\n---\r\nSteps',
    '.claude/skills/plain/SKILL.md': 'Steps',
    '.claude/skills/inner/SKILL.md': '---\nuser-invocable: false\n---\n',
    '.claude/skills/README.md': '',
  });
  expect(skillsIn(folder.path)).toEqual([
    { name: 'plain', description: '', file: '.claude/skills/plain/SKILL.md' },
    { name: 'quote', description: 'Write a quote', file: '.claude/skills/quote/SKILL.md' },
  ]);
});
