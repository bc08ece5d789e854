import type { Office } from '../../../core/office/office';
import { handleProposals } from './claude';
import { AfterWork } from './after-work';
import { DropWatch } from './drop-watch';
import { EditWatch } from './edit-watch';
import { Loader } from './loader';
import { Oversize } from './oversize';
import { RuleWatch } from './rule-watch';
import { offerUpdates } from './updates';

export function joinHandoff(office: Office): void {
  const oversize = new Oversize(office);
  new Loader(office, oversize);
  const afterWork = new AfterWork(office, oversize);
  offerUpdates(office, afterWork, new EditWatch(office));
  new RuleWatch(office);
  new DropWatch(office);
  handleProposals(office);
}
