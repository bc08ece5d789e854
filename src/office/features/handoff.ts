import type { Office } from '../office';

export function joinHandoff(office: Office): void {
  void office;
}
