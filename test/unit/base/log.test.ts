import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { Log } from '../../../src/base/log';
import { scratchFolder } from '../../support/folder';

const schema = z.object({ at: z.number(), text: z.string() });

test('the recent records are all there, however long each is, and a long past is not read', () => {
  using scratch = scratchFolder();
  const log = new Log(path.join(scratch.path, 'log.jsonl'), schema);
  expect(log.recent(() => true)).toEqual([]);

  const lengths = fc.array(fc.constantFrom(0, 100, 20_000, 50_000), { maxLength: 12 });
  fc.assert(
    fc.property(lengths, fc.nat(12), (all, since) => {
      const records = all.map((length, at) => ({ at, text: '가'.repeat(length) }));
      log.rewrite(records);
      const found = log.recent(({ at }) => at < since).map(({ at }) => at);
      expect(found.filter((at) => at >= since)).toEqual(records.slice(since).map(({ at }) => at));
    }),
    { numRuns: 30, seed: 1 },
  );

  log.rewrite(Array.from({ length: 5000 }, (_, at) => ({ at, text: 'x'.repeat(100) })));
  expect(log.recent(({ at }) => at < 4990).length).toBeLessThan(500);
});
