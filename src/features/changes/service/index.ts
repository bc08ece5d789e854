import type { Office } from '../../../core/office/office';
import { services } from '..';
import { catchUpChanges, changesTopic, copyProgress } from '../operations';
import { prune } from '../prune';
import { Calls } from './calls';
import { Changes } from './changes';
import { refuseClashes } from './clashes';
import { keepCommits } from './commits';
import { handleReviews } from './review';

const pruneEveryMs = 3600_000;
const pruneEveryBytes = 1024 ** 3;
/** A copy that takes less is over before anyone could read about it. */
const progressEveryMs = 300;

export function joinChanges(office: Office): void {
  const changes = new Changes(office);
  const { tracker } = changes;
  services.set(office, changes);
  new Calls(office, changes);
  refuseClashes(office, changes);
  keepCommits(office);
  handleReviews(office, changes);
  showProgress(office, changes);
  showAtTurnEnds(office, changes);
  pruneAsItGrows(changes);

  office.operations.handle(catchUpChanges, () => tracker.catchUp());
  office.lifetime.onClose(() => tracker.close());
  // What was cut off is looked at now, before the user has edited more, but after
  // the features that follow changes have joined.
  setImmediate(() => void tracker.catchUp().catch(console.error));
}

/** Work may stay open long after a turn, and what it left running may write after its end. */
function showAtTurnEnds({ roster, topics }: Office, { tracker }: Changes): void {
  const grown = new Set<string>();
  const show = (): void => {
    for (const id of grown) topics.announce(changesTopic, { id });
    grown.clear();
  };
  tracker.on('grown', ({ id, work }) => {
    if (roster.all().some((desk) => desk.work && desk.work.id === work)) grown.add(id);
    else topics.announce(changesTopic, { id });
  });
  roster.on('event', (_, { type }) => {
    if (type === 'turn-ended') void tracker.inTurn(() => Promise.resolve().then(show));
  });
}

function showProgress({ topics }: Office, { tracker }: Changes): void {
  let shownAt: number | undefined;
  tracker.on('progress', (done, total) => {
    const now = performance.now();
    if (done === total) {
      shownAt = undefined;
      topics.publish(copyProgress, null);
    } else if (now - (shownAt ??= now) >= progressEveryMs) {
      shownAt = now;
      topics.publish(copyProgress, { done, total });
    }
  });
}

/** Only looks add to the store, so it is pruned after one. */
function pruneAsItGrows(changes: Changes): void {
  const { tracker } = changes;
  let last = { at: 0, bytes: 0 };
  const pruneIfDue = (isQuiet: boolean): void => {
    const now = { at: Date.now(), bytes: tracker.copies.addedBytes };
    const isOld = isQuiet && now.at - last.at > pruneEveryMs;
    if (!isOld && now.bytes - last.bytes < pruneEveryBytes) return;
    last = now;
    prune(tracker, now.at).catch(console.error);
  };
  changes.on('ended', () => pruneIfDue(true));
  tracker.on('progress', (done, total) => done === total && pruneIfDue(false));
}
