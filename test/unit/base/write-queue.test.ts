import { expect, test, vi } from 'vitest';
import { WriteQueue } from '../../../src/base/write-queue';
import { fakeClock } from '../../support/fake/clock';

test('failed writes are made by themselves, once each and in order, when the disk has room', async () => {
  using clock = fakeClock();
  using logged = vi.spyOn(console, 'error').mockReturnValue();
  const disk = { isFull: true, lines: [] as string[] };
  const queue = new WriteQueue();
  const save = (line: string, key?: string) =>
    queue.add(() => {
      if (disk.isFull) throw new Error('ENOSPC');
      disk.lines.push(line);
    }, key);

  save('first');
  save('old total', 'total');
  save('second');
  save('new total', 'total');
  await clock.advance(3_600_000);
  expect(queue.flush()).toBe(false);

  disk.isFull = false;
  await clock.advance(30_000);
  expect(disk.lines).toEqual(['first', 'new total', 'second']);
  expect(logged).toHaveBeenCalledOnce();
  save('third');
  expect(disk.lines).toHaveLength(4);
});
