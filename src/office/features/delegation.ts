import type { Office } from '../office';

export function joinDelegation(office: Office): void {
  void office;
}
