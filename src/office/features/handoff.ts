import { searchHandoffTool } from '../../operations/handoff';
import type { Office } from '../office';
import { handleProposals } from './handoff/claude';
import { Keeper } from './handoff/keeper';
import { Loader } from './handoff/loader';
import { offerUpdates } from './handoff/updates';

export function joinHandoff(office: Office): void {
  const loader = new Loader(office);
  const keeper = new Keeper(office);
  offerUpdates(office, loader, keeper);
  office.operations.offer(searchHandoffTool);
  handleProposals(office);
}
