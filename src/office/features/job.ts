import type { Office } from '../office';

export function joinJob(office: Office): void {
  void office;
}
