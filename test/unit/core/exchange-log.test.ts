import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { ExchangeLog, findExchange, readExchanges } from '../../../src/core/exchange/records';
import { scratchFolder } from '../../support/folder';

/** 100 exchanges of 100 KB, of which only the first is still open. */
function longLog(state: string) {
  const log = new ExchangeLog(state);
  using now = vi.spyOn(Date, 'now');
  for (let n = 0; n < 100; n++) {
    now.mockReturnValue(1e12 + n);
    const asked = { id: `q${n}`, from: 'user', fromDesk: false, to: 'a', awaited: true };
    const question = 'x'.repeat(100_000);
    log.begin({ ...asked, question, answer: null, state: 'queued', at: { queued: n } });
    if (n > 0) log.append(asked.id, { state: 'returned', answer: `answer ${n}` });
  }
  return log;
}

test('setting long logs aside loses no exchange, and keeps the open ones at hand', () => {
  using state = scratchFolder();
  const log = longLog(state.path);
  log.append('q1', { retriedAs: 'q99' });

  expect(readdirSync(path.join(state.path, 'exchanges')).length).toBeGreaterThan(3);
  expect(readExchanges(state.path).map(({ id }) => id)).toEqual(
    Array.from({ length: 100 }, (_, n) => `q${n}`),
  );
  expect(log.stillOpen().map(({ id }) => id)).toEqual(['q0']);
  expect(findExchange(state.path, 'q1')).toMatchObject({ answer: 'answer 1', retriedAs: 'q99' });
});

test('the latest exchanges are found without reading the oldest log', () => {
  using state = scratchFolder();
  longLog(state.path);
  const folder = path.join(state.path, 'exchanges');
  writeFileSync(path.join(folder, readdirSync(folder).sort()[0]!), '{"v": 999}\n');

  expect(readExchanges(state.path, undefined, 2).map(({ id }) => id)).toEqual(['q98', 'q99']);
  expect(() => readExchanges(state.path)).toThrow('newer');
});
