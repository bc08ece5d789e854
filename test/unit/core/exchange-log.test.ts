import { mkdirSync, readdirSync, renameSync, rmdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { sizeOf } from '../../../src/base/log';
import {
  ExchangeLog,
  exchangesAbout,
  exchangesSince,
  findExchange,
  readExchanges,
} from '../../../src/core/exchange/records';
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

const day = 86_400_000;
const asked = (id: string, queued: number, more = {}) => ({
  ...{ id, from: 'user', fromDesk: false, to: 'a', awaited: true, question: id, answer: null },
  ...{ state: 'queued' as const, at: { queued }, ...more },
});

test('a day’s exchanges, and a ticket’s, are found without reading the others', () => {
  using state = scratchFolder();
  const [log, start] = [new ExchangeLog(state.path), Date.now()];
  for (let n = 0; n < 5; n++) {
    log.begin(asked(`q${n}`, start + n * day, { subject: `ticket:${n}` }));
    log.append(`q${n}`, { state: 'failed' });
    if (n === 3) log.append('q1', { retriedAs: 'q3' });
  }
  const folder = path.join(state.path, 'exchanges');
  writeFileSync(path.join(folder, readdirSync(folder).sort()[0]!), '{"v": 999}\n');

  expect(exchangesSince(state.path, start + 3 * day).map(({ id }) => id)).toEqual(['q3', 'q4']);
  expect(exchangesAbout(state.path, 'ticket:1')).toMatchObject([{ id: 'q1', retriedAs: 'q3' }]);
  expect(findExchange(state.path, 'q2')).toMatchObject({ state: 'failed' });
});

test('200 large messages that stay queued are stored once each', () => {
  using state = scratchFolder();
  const log = new ExchangeLog(state.path);
  const question = 'x'.repeat(200_000);
  for (let n = 0; n < 200; n++) log.begin(asked(`q${n}`, Date.now(), { question }));

  const folder = path.join(state.path, 'exchanges');
  const bytes = readdirSync(folder).reduce((sum, name) => sum + sizeOf(path.join(folder, name)), 0);
  expect(bytes).toBeLessThan(1.01 * 200 * question.length);
  expect(log.stillOpen()).toHaveLength(200);
});

test('a change that the disk refuses is stored once it takes it', async () => {
  using state = scratchFolder();
  const log = new ExchangeLog(state.path);
  log.begin(asked('q0', Date.now()));
  const file = path.join(state.path, 'exchanges/latest.jsonl');
  renameSync(file, `${file}.away`);
  mkdirSync(file);

  log.appendWhenAble('q0', { state: 'delivered' });
  log.appendWhenAble('q0', { state: 'answered', answer: 'Yes.' });
  rmdirSync(file);
  renameSync(`${file}.away`, file);

  await expect
    .poll(() => readExchanges(state.path))
    .toMatchObject([{ state: 'answered', answer: 'Yes.' }]);
});
