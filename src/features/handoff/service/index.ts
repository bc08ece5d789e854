import type { Office } from '../../../core/office/office';
import { searchHandoffTool } from '../operations';
import { handleProposals } from './claude';
import { DroppedRules } from './dropped';
import { Keeper } from './keeper';
import { Loader } from './loader';
import { Oversize } from './oversize';
import { Syncer } from './syncer';
import { offerUpdates } from './updates';
import { stopPushingHooks } from './pushing-hooks';

export function joinHandoff(office: Office): void {
  const oversize = new Oversize(office);
  const loader = new Loader(office, oversize);
  const keeper = new Keeper(office, oversize, new Syncer(office));
  offerUpdates(office, loader, keeper);
  new DroppedRules(office).watch();
  office.operations.offer(searchHandoffTool);
  handleProposals(office);
  stopPushingHooks(office);
}
