import { rmSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { verificationStore, type Verification } from '../../core/exchange/verification';
import { InputError } from '../../base/errors';
import { verificationsTopic, verify } from '../../core/exchange/operations';
import type { Office } from '../../core/office/office';
import { proveRoundTrip, tripsFolder } from './round-trip';

const keptTrips = 200;

export function joinVerify(office: Office): void {
  // What a crash in mid-trip left.
  rmSync(tripsFolder(office), { recursive: true, force: true });
  const store = verificationStore(office.state);
  let { trips } = store.read();
  office.topics.publish(verificationsTopic, trips);

  const show = (trip: Verification): void => {
    const others = trips.filter(({ from, to }) => from !== trip.from || to !== trip.to);
    trips = [trip, ...others].sort((a, b) => b.at - a.at).slice(0, keptTrips);
    office.topics.publish(verificationsTopic, trips);
  };

  office.operations.handle(verify, async ({ from, to, ...options }) => {
    const asker = office.definition(from);
    const receiver = office.definition(to, asker.name);
    if (asker.name === receiver.name)
      throw new InputError(t('A round trip needs two different desks.'));
    const verdict = await proveRoundTrip(office, { asker, receiver, ...options, onProgress: show });
    show(verdict);
    store.write({ trips: trips.filter(({ running }) => !running) });
    return verdict;
  });
}
