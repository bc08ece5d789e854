import type { Office } from '../office';

export function joinOrg(office: Office): void {
  void office;
}
