import type { Office } from '../office';

export function joinArchive(office: Office): void {
  void office;
}
