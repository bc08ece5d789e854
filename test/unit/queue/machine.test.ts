import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Outcome } from '../../../src/core/desk/work';
import { isReady } from '../../../src/features/queue/blocks';
import { withEdits } from '../../../src/features/queue/edit-ticket';
import { finish, revise, withClaim, type Change } from '../../../src/features/queue/lifecycle';
import { advance } from '../../../src/features/queue/machine/advance';
import {
  canStart,
  firstState,
  isTakenFrom,
  waitIn,
  type Context,
  type TicketEvent,
} from '../../../src/features/queue/machine/state';
import { readTicket } from '../../../src/features/queue/read-ticket';

const place = { file: 'queue/a.md', folders: [] };
const lookUp = () => [];

/** One ticket's file, its history in git, a desk and an office, with nothing but the machine between them. */
class World {
  now = Date.UTC(2027, 0, 1);
  text: string;
  versions: string[];
  state;
  isInTurn = false;
  isChecking = false;
  /** Turns since anyone did anything that calls for work. */
  turnsUnasked = 0;
  /** The work is finished, or the user took it away, and the user has not asked for it since. */
  isUnwanted = false;

  constructor(check: string) {
    this.text = `---\nid: a\nstatus: open\nowner: writer\n${check}---\n`;
    this.versions = [this.text];
    this.state = firstState(this.ticket, {});
  }

  get ticket() {
    return readTicket(this.text, place);
  }

  get context(): Context {
    const { now, isInTurn } = this;
    const deskOf = (owner: string | null) => owner ?? undefined;
    return {
      now,
      computer: 'here',
      isStarted: true,
      chief: undefined,
      isTrusted: true,
      lookUp,
      childrenOf: () => [],
      deskOf,
      isAtWork: () => isInTurn,
    };
  }

  get isDue() {
    return this.ticket.status === 'doing' || isReady(this.ticket, lookUp);
  }

  put(text: string) {
    this.versions.push((this.text = text));
  }

  write(change: Change) {
    const { status, fields } = withClaim(this.ticket, change, () => 'here', this.now);
    this.put(withEdits(this.text, { status, ...fields }, place.file));
  }

  send(event: TicketEvent) {
    this.now += 7;
    const { state, effects } = advance(this.state, event, this.context);
    this.state = state;
    for (const effect of effects) {
      if (effect.type === 'write') {
        this.write(effect.change);
        this.send({ type: 'written', purpose: effect.purpose, ticket: this.ticket });
      } else if (effect.type === 'tell') {
        expect(this.isInTurn, 'two turns at once').toBe(false);
        expect(this.isUnwanted, 'worked on unasked').toBe(false);
        expect(++this.turnsUnasked, 'turns without end').toBeLessThanOrEqual(8 * 6);
        this.isInTurn = true;
      } else if (effect.type === 'run-check') {
        expect(this.isChecking, 'two checks at once').toBe(false);
        this.isChecking = true;
      } else if (effect.type === 'stop-check') this.isChecking = false;
    }
  }

  sawFile(by?: string) {
    this.send({ type: 'file', ticket: this.ticket, by });
  }

  ask() {
    this.isUnwanted = false;
    this.turnsUnasked = 0;
  }

  endTurn(outcome: Outcome) {
    if (!this.isInTurn) return;
    this.isInTurn = false;
    this.send({ type: 'turn-ended', outcome });
  }

  endCheck(passed: boolean) {
    if (!this.isChecking) return;
    this.isChecking = false;
    // A failed check calls for more work, whoever had marked it done.
    if (!passed) this.isUnwanted = false;
    this.send({ type: 'check-ended', verdict: { passed, ending: 'exit code 1', output: '' } });
    if (passed) this.isUnwanted = true;
  }

  /** A tool call of the desk's, as the office's handlers let it through. */
  asDesk(change: () => Change) {
    const { run } = this.state;
    if (!this.isInTurn || !run || isTakenFrom(run.desk, this.state, this.context)) return false;
    if (this.ticket.status !== 'doing' || this.state.check || run.isPassedOn) return false;
    this.write(change());
    this.sawFile(run.desk);
    return true;
  }

  dispatch() {
    const desk = this.ticket.owner!;
    if (this.isDue && canStart(this.state, this.context)) this.send({ type: 'start', desk });
  }
}

const theUser = { name: 'user', rank: 'user' } as const;
const manager = { name: 'writer', rank: 'manager' } as const;
const status = fc.constantFrom('open', 'doing', 'blocked', 'review', 'done', 'dropped');

function moved(world: World, to: string, write: () => void) {
  const { ticket, state } = world;
  if (to === ticket.status) return;
  const isTakenBack = state.run?.step === 'working' && !state.run.isPassedOn;
  write();
  if (['open', 'doing'].includes(to) && !isTakenBack) world.ask();
  else if (isTakenBack) world.isUnwanted = true;
  world.sawFile();
  if (isTakenBack) expect(world.state.run?.step).toBe('stopping');
}

const steps = {
  move: (world: World, to: string) =>
    moved(world, to, () =>
      world.write(revise(world.ticket, { status: to }, theUser, lookUp, world.now)),
    ),
  type: (world: World, to: string) =>
    moved(world, to, () => world.put(withEdits(world.text, { status: to }, place.file))),
  reassign(world: World) {
    const owner = world.ticket.owner === 'writer' ? 'legal' : 'writer';
    world.write(revise(world.ticket, { owner }, theUser, lookUp, world.now));
    if (world.isDue) world.ask();
    world.sawFile();
  },
  edit(world: World) {
    world.put(`${world.text}One more thing.\n`);
    world.turnsUnasked = 0;
    world.sawFile();
  },
  /** Git puts back any version that there has been, earlier or later than the one on disk. */
  checkOut(world: World, _: string, pick: number) {
    const latest = world.state.record.started ?? 0;
    const text = world.versions[pick % world.versions.length]!;
    const { started = 0, status, claimedOn } = readTicket(text, place);
    world.text = text;
    world.turnsUnasked = 0;
    // A version from after the last claim ended holds a move that someone did make.
    if (started >= latest && !(status === 'doing' && claimedOn)) world.ask();
    world.sawFile();
  },
  allow(world: World) {
    if (!world.isDue || !waitIn(world.state, world.context)) return;
    world.ask();
    world.send({ type: 'allow' });
  },
  retry(world: World) {
    world.turnsUnasked = 0;
    world.send({ type: 'retry' });
  },
  finish(world: World) {
    if (
      !world.asDesk(() => finish(world.ticket, manager, { evidence: 'Seen.' }, lookUp, world.now))
    )
      return;
    if (world.ticket.status === 'done') world.isUnwanted = true;
    world.send({ type: 'check-asked', by: world.state.run?.desk });
  },
  putBack: (world: World) => world.asDesk(() => ({ status: 'open' })),
  answer: (world: World) => world.endTurn({ ok: true, text: '' }),
  die: (world: World) => world.endTurn({ ok: false, cause: 'failed', reason: 'Killed.' }),
  stop: (world: World) => world.endTurn({ ok: false, cause: 'stopped', reason: 'Stopped.' }),
  pass: (world: World) => world.endCheck(true),
  fail: (world: World) => world.endCheck(false),
  killOffice(world: World) {
    world.isInTurn = world.isChecking = false;
    world.turnsUnasked = 0;
    world.state = firstState(world.ticket, world.state.record);
    world.send({ type: 'found' });
  },
};

const step = fc.tuple(
  fc.constantFrom(
    ...(Object.keys(steps) as (keyof typeof steps)[]),
    'finish',
    'answer',
    'checkOut',
  ),
  status,
  fc.nat(40),
);

test('whatever happens, no ticket is worked on twice unasked, and none is stuck without a notice', () => {
  const check = fc.constantFrom('', 'check: test -f proof\n');
  fc.assert(
    fc.property(check, fc.array(step, { maxLength: 25, size: 'max' }), (check, happenings) => {
      const world = new World(check);
      for (const [name, to, pick] of happenings) {
        world.dispatch();
        steps[name](world, to, pick);
      }
      // From here on the desk only talks, and every check fails.
      for (world.dispatch(); world.isInTurn || world.isChecking; world.dispatch()) {
        steps.fail(world);
        steps.answer(world);
      }

      const { state, ticket, context } = world;
      expect([state.run, state.check]).toEqual([undefined, undefined]);
      expect(ticket.proof).not.toBe('pending');
      if (world.isDue) expect(state.trouble ?? waitIn(state, context)).toBeDefined();
    }),
    { seed: 20270104, numRuns: 400 },
  );
});
