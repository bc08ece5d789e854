import type { Office } from '../office';

export function joinCost(office: Office): void {
  void office;
}
