import { searchHandoffTool } from '../../operations/handoff';
import type { Office } from '../../core/office/office';
import { handleProposals } from './handoff/claude';
import { DroppedRules } from './handoff/dropped';
import { Keeper } from './handoff/keeper';
import { Loader } from './handoff/loader';
import { Oversize } from './handoff/oversize';
import { Syncer } from './handoff/syncer';
import { offerUpdates } from './handoff/updates';

export function joinHandoff(office: Office): void {
  const oversize = new Oversize(office);
  const loader = new Loader(office, oversize);
  const keeper = new Keeper(office, oversize, new Syncer(office));
  offerUpdates(office, loader, keeper);
  new DroppedRules(office).watch();
  office.operations.offer(searchHandoffTool);
  handleProposals(office);
}
