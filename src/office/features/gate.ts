import type { Office } from '../office';

export function joinGate(office: Office): void {
  void office;
}
