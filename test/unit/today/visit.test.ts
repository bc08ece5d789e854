import { expect, test } from 'vitest';
import { afterOpening, reachingBack } from '../../../src/features/today/visit';

const hour = 3600_000;

test('a first visit shows a day, and coming back within the hour hides nothing', () => {
  const first = afterOpening(undefined, 100 * hour);
  expect(first.since).toBe(76 * hour);
  expect(afterOpening(first, 100.5 * hour).since).toBe(76 * hour);
});

test('after an absence of any length, all since the last look is shown', () => {
  expect(afterOpening({ since: 0, lookedAt: hour }, 1000 * hour).since).toBe(hour);
});

test('earlier results reach back by at least a day', () => {
  expect(reachingBack({ since: 99 * hour, lookedAt: 0 }, 100 * hour).since).toBe(75 * hour);
  expect(reachingBack({ since: 60 * hour, lookedAt: 0 }, 100 * hour).since).toBe(20 * hour);
});
