import type { Office } from '../../../core/office/office';
import { onceTended } from '../../handoff';
import { stopPushingHooks } from './pushing-hooks';
import { Syncer } from './syncer';

export function joinSync(office: Office): void {
  const syncer = new Syncer(office);
  onceTended(office, (desk) => syncer.sync(desk));
  stopPushingHooks(office);
}
