import type { Office } from '../office';

export function joinQueue(office: Office): void {
  void office;
}
