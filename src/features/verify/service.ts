import { rmSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InputError, Refusal } from '../../base/errors';
import { verificationsTopic, verify } from '../../core/exchange/operations';
import { verificationStore, type Verification } from '../../core/exchange/verification';
import type { Office } from '../../core/office/office';
import type { Team } from '../../core/team/team';
import { progressTopic, runTrips, stopTrips, type Trips } from './operations';
import { proveRoundTrip, tripsFolder } from './round-trip';

type Pair = NonNullable<Trips['pair']>;

const keptTrips = 200;

export function joinVerify(office: Office): void {
  const { operations, topics } = office;
  // What a crash in mid-trip left.
  rmSync(tripsFolder(office), { recursive: true, force: true });
  const store = verificationStore(office.state);
  let { trips } = store.read();
  const running = new Map<string, Verification>();
  const publish = (): void =>
    topics.publish(verificationsTopic, [...running.values()].reduce(withTrip, trips));
  publish();

  // A trip that is stopped proves nothing either way, so the pair keeps its last verdict.
  operations.handle(verify, async ({ from, to, ...options }, { signal }) => {
    const asker = office.definition(from);
    const receiver = office.definition(to, asker.name);
    if (asker.name === receiver.name)
      throw new InputError(t('A round trip needs two different desks.'));
    let id = '';
    const onProgress = (trip: Verification): void => {
      running.set((id = trip.id), trip);
      publish();
    };
    try {
      const stops = [signal, office.lifetime.stopSignal];
      const trip = { asker, receiver, ...options, stops, onProgress };
      const verdict = await proveRoundTrip(office, trip);
      if (stops.some(({ aborted }) => aborted)) throw new Refusal(t('Stopped by the user.'));
      trips = withTrip(trips, verdict);
      store.write({ trips });
      return verdict;
    } finally {
      running.delete(id);
      publish();
    }
  });
  handleRuns(office);
}

function handleRuns(office: Office): void {
  const { operations, topics, lifetime } = office;
  let latest: AbortController | undefined;
  operations.handle(stopTrips, () => latest?.abort());

  operations.handle(runTrips, async (trips, { caller, signal: gone }) => {
    latest?.abort();
    const run = (latest = new AbortController());
    const { signal } = run;
    for (const stop of [gone, lifetime.stopSignal]) {
      stop.addEventListener('abort', () => run.abort(), { signal });
    }
    const pairs = trips.pair ? [trips.pair] : ringOf(office.team);
    const progress = { ...trips, total: pairs.length, proved: 0, failed: 0, running: true };
    const publish = (): void => {
      if (latest === run) topics.publish(progressTopic, { ...progress });
    };
    try {
      for (const pair of pairs) {
        publish();
        const input = { ...pair, rehearse: trips.rehearse };
        const { ok } = await operations.call(verify, input, { caller, signal });
        progress[ok ? 'proved' : 'failed']++;
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      progress.running = false;
      publish();
      run.abort();
    }
    return progress;
  });
}

/** The latest trip of each pair, newest first. A rehearsal says nothing of the real model, so it replaces no real trip. */
function withTrip(trips: Verification[], trip: Verification): Verification[] {
  const others = trips.filter(
    ({ from, to, rehearsal }) =>
      from !== trip.from || to !== trip.to || (trip.rehearsal && !rehearsal),
  );
  return [trip, ...others].sort((a, b) => b.at - a.at).slice(0, keptTrips);
}

/** One trip for each desk, so that each asks once and answers once. */
function ringOf({ desks }: Team): Pair[] {
  return desks.map(({ name }, index) => ({
    from: name,
    to: desks[(index + 1) % desks.length]?.name ?? name,
  }));
}
