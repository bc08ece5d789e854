import { expect, test } from 'vitest';
import { agent } from '../../support/folder';
import { latch, openTeam, type TestScript } from '../../support/office';
import { finish, ticketOf } from '../../support/queue';
import { pairUp, type Computer } from '../../support/two-computers';

const desks = ['a', 'b', 'c', 'd', 'e'];
const soon = { timeout: 240_000, interval: 300 };

test(
  'through a kill, a spell offline and a Take Over, none of 50 tickets is done twice',
  { timeout: 900_000 },
  async () => {
    /** The computers on which each ticket was worked on, and how often it was finished. */
    const work = new Map<string, { on: Set<string>; finishes: number }>();
    const inFlight = latch();
    let isKillDue = false;

    const script =
      (on: string): TestScript =>
      (request) => {
        const id = ticketOf(request);
        if (!id || request.calls.length > 0) return 'Done.';
        const known = work.get(id) ?? { on: new Set(), finishes: 0 };
        work.set(id, known);
        known.on.add(on);
        if (isKillDue) {
          inFlight.open();
          return new Promise(() => undefined);
        }
        known.finishes++;
        return finish(id);
      };

    const files = Object.fromEntries(desks.flatMap((name) => Object.entries(agent(name))));
    await using first = await openTeam({ files, script: script('desktop') });
    await using second = await openTeam({ script: script('laptop') });
    const { desktop, laptop } = await pairUp(first, second);
    let added = 0;
    const add = async (computer: Computer, count: number) => {
      for (const end = added + count; added < end; added++) {
        await computer.desks('queue', 'add', `Order ${added}`, '--owner', desks[added % 5]!);
      }
    };
    const done = (computer: Computer) =>
      Object.values(computer.board()).filter((text) => /^status: done$/m.test(text)).length;
    const meet = async () => {
      for (const computer of [desktop, laptop, desktop]) await computer.sync();
    };

    await desktop.desks('up');
    await add(desktop, 5);
    await add(laptop, 5);
    await meet();
    await expect.poll(() => done(desktop), soon).toBe(10);

    // The desktop is killed with tickets in hand, and comes back to them.
    isKillDue = true;
    await add(desktop, 5);
    await inFlight.opened;
    await add(laptop, 5);
    await desktop.sync();
    process.kill(first.officePid(), 'SIGKILL');
    isKillDue = false;
    await meet();
    await expect.poll(() => done(desktop), soon).toBe(20);
    await meet();

    // It goes offline, still started, and the laptop takes over meanwhile.
    await add(laptop, 5);
    await laptop.sync();
    await desktop.sync();
    desktop.setOnline(false);
    await add(desktop, 10);
    await expect.poll(desktop.titles, soon).toContain('New work waits');
    await laptop.desks('sync', 'take-over');
    await add(laptop, 10);
    await expect.poll(() => done(laptop), soon).toBeGreaterThanOrEqual(30);

    desktop.setOnline(true);
    await desktop.sync();
    expect(await desktop.titles()).toContain('The team has moved to Laptop');
    await add(desktop, 5);
    await expect.poll(() => meet().then(() => done(desktop)), soon).toBe(50);

    await meet();
    expect(laptop.board()).toEqual(desktop.board());
    expect(Object.keys(laptop.board())).toHaveLength(50);
    expect([...work.values()].map(({ on, finishes }) => [on.size, finishes])).toEqual(
      Array.from({ length: 50 }, () => [1, 1]),
    );
    expect((await laptop.titles()) + (await desktop.titles())).not.toMatch(
      /Both|Sync|another computer/,
    );
  },
);

test('a ticket that is added from a shell is sent, though no office was open', async () => {
  await using first = await openTeam({ files: agent('a') });
  await using second = await openTeam();
  const { desktop, laptop } = await pairUp(first, second);
  await laptop.desks('down');
  const { file } = await laptop.desks('queue', 'add', '호두 견적', '--owner', 'a');
  await expect.poll(() => desktop.sync().then(() => desktop.has(file)), soon).toBe(true);
  expect(laptop.requests).toEqual([]);
});
