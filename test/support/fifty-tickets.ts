import { expect } from 'vitest';
import type { ModelRequest } from '../../src/agents/claude/scripted/request';
import { agent, type Files } from './folder';
import { latch, type TestScript } from './office';
import { finish, ticketOf } from './queue';
import type { Computer } from './two-computers';

const desks = ['a', 'b', 'c', 'd', 'e'];
const soon = { timeout: 240_000, interval: 300 };

/** Fifty tickets from both sides, through a kill, a spell offline and a Take Over. */
export function fiftyTickets() {
  /** The computers on which each ticket was worked on, and how often it was finished. */
  const work = new Map<string, { on: Set<string>; finishes: number }>();
  const inFlight = latch();
  let isKillDue = false;

  const script =
    (on: string): TestScript =>
    (request: ModelRequest) => {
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

  async function play(desktop: Computer, laptop: Computer, kill: () => Promise<void>) {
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
    await kill();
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
  }

  const files: Files = Object.fromEntries(desks.flatMap((name) => Object.entries(agent(name))));
  return { files, script, play };
}
