import { appendFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { costInSummary } from '../../../src/agents/claude/running-cost';
import { isPastLimit, statusSchema } from '../../../src/agents/claude/status-line';
import { Budget } from '../../../src/features/cost/budget';
import {
  capsOf,
  pausingCap,
  raisedUsd,
  capStatusOf,
  type CapSources,
} from '../../../src/features/cost/caps';
import { addDays, dayOf } from '../../../src/base/day';
import type { Charge } from '../../../src/core/spend/charge';
import { Ledger } from '../../../src/core/spend/ledger';
import { Meter } from '../../../src/agents/claude/meter';
import { Metering } from '../../../src/agents/claude/metering';
import { readSpend } from '../../../src/core/spend/spend';
import { formatUsd } from '../../../src/base/usd';
import { stateFolder } from '../../../src/base/state';
import { spend } from '../../../src/features/cost/operations';
import { perform, user } from '../../../src/core/operation';
import { loadTeam } from '../../../src/core/team/team';
import { scratchFolder, writeFiles } from '../../support/folder';

const charge = (desk: string, usd: number, more: Partial<Charge> = {}): Charge => ({
  desk,
  usd,
  metered: true,
  ...more,
});
const logOf = (folder: string, day: string) =>
  path.join(stateFolder(folder), 'ledger', `${day}.jsonl`);

describe('the ledger', () => {
  test('adds up by desk, ticket, job and day', () => {
    using folder = scratchFolder();
    const ledger = new Ledger(folder.path);
    ledger.add('2026-03-01', charge('소싱', 9));
    ledger.add('2026-03-02', charge('소싱', 0.1, { subject: 'ticket:a1' }));
    ledger.add('2026-03-02', charge('chief', 0.2, { subject: 'ticket:a1' }));
    ledger.add('2026-03-04', charge('chief', 1, { subject: 'job:digest', metered: false }));

    expect(readSpend(folder.path, '2026-03-02', '2026-03-04')).toMatchObject({
      totalUsd: 1.3,
      meteredUsd: 0.3,
      byDesk: { chief: 1.2, 소싱: 0.1 },
      byTicket: { a1: 0.3 },
      byJob: { digest: 1 },
      days: [
        { day: '2026-03-02', totalUsd: 0.3 },
        { day: '2026-03-04', totalUsd: 1 },
      ],
    });
  });

  test('counts a desk whatever its name', () => {
    using folder = scratchFolder();
    for (const desk of ['__proto__', 'constructor'])
      new Ledger(folder.path).add('2026-03-01', charge(desk, 1));
    const { byDesk } = readSpend(folder.path, '2026-03-01', '2026-03-01');
    expect(JSON.stringify(byDesk)).toBe('{"__proto__":1,"constructor":1}');
  });

  test('loses neither the charge before a torn line nor the one after it', () => {
    using folder = scratchFolder();
    new Ledger(folder.path).add('2026-03-01', charge('a', 1));
    appendFileSync(logOf(folder.path, '2026-03-01'), '{"v":1,"desk":"a","usd":5');
    new Ledger(folder.path).add('2026-03-01', charge('a', 2));
    expect(readSpend(folder.path, '2026-03-01', '2026-03-01').totalUsd).toBe(3);
  });

  test('folds a day that is over without changing its total', () => {
    using folder = scratchFolder();
    const ledger = new Ledger(folder.path);
    for (let call = 0; call < 100; call++) ledger.add('2026-03-01', charge('a', 0.013));
    ledger.add('2026-03-02', charge('a', 1));
    expect(readFileSync(logOf(folder.path, '2026-03-01'), 'utf8').trim().split('\n')).toHaveLength(
      1,
    );
    expect(readSpend(folder.path, '2026-03-01', '2026-03-01').totalUsd).toBe(1.3);
  });

  test('a day ends at midnight where the user is', () => {
    vi.stubEnv('TZ', 'Asia/Seoul');
    expect(dayOf(Date.parse('2026-03-01T14:59:59Z'))).toBe('2026-03-01');
    expect(dayOf(Date.parse('2026-03-01T15:00:00Z'))).toBe('2026-03-02');
    vi.unstubAllEnvs();
    expect(addDays('2028-03-01', -1)).toBe('2028-02-29');
  });

  test.each([
    [{ from: '03/02/2026' }, /YYYY-MM-DD/],
    [{ from: '2026-03-02', to: '2026-03-01' }, /after its end/],
    [{ days: 100_000 }, /days/],
  ])('refuses the period %o', async (input, message) => {
    using folder = scratchFolder();
    await expect(perform(spend, input, { folder: folder.path, caller: user })).rejects.toThrow(
      message,
    );
  });
});

describe('the meter', () => {
  const rounded = (usd: number) =>
    costInSummary(`Total cost:   $${usd.toFixed(usd > 0.5 ? 2 : 4)}\n`);
  const exact = (usd: number) => ({ usd, errorUsd: 0 });

  test('charges exactly what a process spent, in whatever order its readings come', () => {
    const calls = fc.array(fc.integer({ min: 1, max: 900_000 }), { minLength: 1, maxLength: 30 });
    const readings = fc.array(fc.tuple(fc.nat(), fc.boolean()));
    fc.assert(
      fc.property(fc.nat(50_000_000), calls, readings, readings, (before, calls, early, late) => {
        let micros = before;
        const totals = calls.map((call) => (micros += call) / 1e6);
        const read = ([index, isExact]: [number, boolean]) =>
          (isExact ? exact : rounded)(totals[index % totals.length]!);
        const meter = new Meter(exact(before / 1e6));
        const all = [...early.map(read), exact(micros / 1e6), ...late.map(read)];
        const charged = all.reduce((sum, reading) => sum + meter.read(reading), 0);
        expect(charged).toBeCloseTo((micros - before) / 1e6, 6);
      }),
    );
  });

  test('takes back what a rounded reading overstated', () => {
    const meter = new Meter();
    expect(
      [rounded(0.576), exact(0.576), rounded(0.576)].map((reading) => meter.read(reading)),
    ).toEqual([0.58, -0.004, 0]);
  });

  test('is not misled by the zero in the result of a crash', () => {
    const meter = new Meter(exact(2));
    expect([exact(0), exact(2.5)].map((reading) => meter.read(reading))).toEqual([0, 0.5]);
  });
});

test('a process is asked for its cost while it works and once after, and then left alone', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const request = vi.fn(() => Promise.resolve({ response: { text: 'Total cost: $0.00' } }));
  const metering = new Metering({ request } as never, Promise.resolve(undefined), () => undefined);
  metering.read({ type: 'system', subtype: 'init' } as never);

  await vi.advanceTimersByTimeAsync(3000);
  metering.read({ type: 'result', total_cost_usd: 0, usage: {} } as never);
  await vi.advanceTimersByTimeAsync(60_000);

  expect(request).toHaveBeenCalledTimes(3 + 1);
});

test("a terminal's spend is extra usage once a limit of the subscription is used up", () => {
  const isExtra = (used_percentage: number) => {
    const rate_limits = { five_hour: { used_percentage }, seven_day: null };
    const status = statusSchema.parse({
      session_id: 'a',
      cost: { total_cost_usd: 1 },
      rate_limits,
    });
    return isPastLimit(status.rate_limits!);
  };
  expect([99.9, 100].map(isExtra)).toEqual([false, true]);
});

describe('caps', () => {
  const levelsOf = (sources: Partial<CapSources>, today: Charge[]) =>
    capsOf({ teamDailyUsd: undefined, desks: [], trusted: true, raises: [], ...sources }).map(
      (cap) => capStatusOf(cap, today).level,
    );
  const notional = (usd: number) => charge('a', usd, { metered: false });

  test('the default warns at $20 and pauses metered billing at $25', () => {
    expect([19.99, 20, 25].flatMap((usd) => levelsOf({}, [charge('a', usd)]))).toEqual([
      'under',
      'near',
      'paused',
    ]);
  });

  test('the default only warns on a subscription, but a cap that the user set holds there', () => {
    expect(levelsOf({}, [notional(90)])).toEqual(['passed']);
    expect(levelsOf({ teamDailyUsd: 25 }, [notional(25)])).toEqual(['paused']);
  });

  test('an untrusted folder can lower the default, but not lift it', () => {
    expect(levelsOf({ teamDailyUsd: 500, trusted: false }, [charge('a', 25)])).toContain('paused');
    expect(levelsOf({ teamDailyUsd: 500 }, [charge('a', 25)])).toEqual(['under']);
    expect(levelsOf({ teamDailyUsd: 1, trusted: false }, [notional(1)])).toEqual(['paused']);
  });

  test("a desk's cap pauses that desk alone", () => {
    const today = Array.from({ length: 10 }, () => charge('a', 0.1));
    const statuses = [{ desk: 'a', usd: 1, isDefault: false }].map((cap) =>
      capStatusOf(cap, today),
    );
    expect(pausingCap(statuses, 'a')).toBeDefined();
    expect(pausingCap(statuses, 'b')).toBeUndefined();
  });

  test('one click always makes room', () => {
    fc.assert(
      fc.property(fc.nat(10_000), fc.nat(10_000), (cap, spent) => {
        const status = capStatusOf({ usd: cap / 100, isDefault: false }, [
          charge('a', spent / 100),
        ]);
        expect(raisedUsd(status)).toBeGreaterThan(Math.max(cap, spent) / 100);
      }),
    );
  });

  test('a raise and a warning last for one day', () => {
    using folder = scratchFolder();
    const budget = new Budget(folder.path);
    budget.raise(loadTeam(folder.path), '2026-03-01', { usd: 50, isDefault: true });
    const capOn = (day: string) =>
      budget.caps(loadTeam(folder.path), day).caps.map(({ usd }) => usd);
    expect([capOn('2026-03-01'), capOn('2026-03-02')]).toEqual([[50], [25]]);
    expect(
      ['2026-03-01', '2026-03-01', '2026-03-02'].map((day) => budget.isFirstToday(day, 'near')),
    ).toEqual([true, false, true]);
  });

  test.each([
    '{"budget": {"teamDailyUSD": 2}}',
    '{"budget": {"teamDailyUsd": "$2"}}',
    '<<<<<<< HEAD\n{}',
  ])('the cap still holds when desks.json becomes %j, and the fault is named', (broken) => {
    using folder = scratchFolder({ '.claude/desks.json': '{"budget": {"teamDailyUsd": 2}}' });
    new Budget(folder.path).remember(loadTeam(folder.path));
    writeFiles(folder.path, { '.claude/desks.json': broken });
    new Budget(folder.path).remember(loadTeam(folder.path));
    expect(new Budget(folder.path).caps(loadTeam(folder.path), '2026-03-01')).toEqual({
      caps: [{ usd: 2, isDefault: false }],
      problem: expect.stringContaining('.claude/desks.json'),
    });
  });
});

test('amounts read as money', () => {
  expect([0, 0.001, 0.126, 1234567.5].map(formatUsd)).toEqual([
    '$0.00',
    '<$0.01',
    '$0.13',
    '$1,234,567.50',
  ]);
});
