import { Archive } from './archive';
import { deskSessionLog, desksBySession } from './desk-sessions';
import { Keeper } from './keeper';
import type { Office } from '../../core/office/office';

/** Claude Code writes its transcript a moment after it reports, and turns come in bursts. */
const afterTurnMs = 2000;
const atCloseMs = 3000;

export function joinArchive({ folder, launcher, lifetime }: Office): void {
  const archive = new Archive(folder);
  const keeper = new Keeper(archive);
  keeper.keepWithin(afterTurnMs);
  lifetime.onClose(async () => {
    keeper.dispose();
    await archive.keep('folder', AbortSignal.timeout(atCloseMs));
  });

  const log = deskSessionLog(folder);
  const known = new Set(desksBySession(folder).keys());
  launcher.on('session', (session, { desk }) => {
    session.onEvent((event) => {
      if (event.type === 'turn-ended') keeper.keepWithin(afterTurnMs);
      if (event.type !== 'turn-started' || known.has(event.sessionId)) return;
      known.add(event.sessionId);
      log.append({ session: event.sessionId, desk });
    });
  });
}
