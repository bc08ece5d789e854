import { Turns } from '../../../base/turns';
import type { Office } from '../../../core/office/office';
import { onceTended } from '../../handoff';
import { liveBoardOf } from '../../queue';
import { syncNow, takeOver } from '../operations';
import { syncStatus, type SyncStatus } from '../status';
import { showConflicts } from './notices';
import { stopPushingHooks } from './pushing-hooks';
import { Running } from './running';
import { Syncer } from './syncer';
import { offerToSendSetup } from './unsent-setup';

export function joinSync(office: Office): void {
  // Git locks the repository, so sync does one thing at a time.
  const turns = new Turns();
  const running = new Running(office, turns);
  const { rounds } = running;
  const syncer = new Syncer(office, turns, () => void rounds.run());
  onceTended(office, (desk) => syncer.sync(desk));
  rounds.on('ended', () => showConflicts(office));
  showConflicts(office);
  offerToSendSetup(office, turns, rounds);
  stopPushingHooks(office);

  const status = (): SyncStatus => syncStatus(office.folder, liveBoardOf(office).tickets);
  office.operations.handle(syncNow, () => rounds.run().then(status));
  office.operations.handle(takeOver, () => running.takeOver().then(status));
}
