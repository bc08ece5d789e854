import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { makePrivateFolder, stateFolder } from '../../base/state';
import { createText, readText } from '../../base/text';
import type { Card } from './ticket';

/**
 * What a claim made in this copy of the folder says as `claimed_on`. It is random, since a host
 * name changes with the network and is not for a repository to know.
 */
export function computerId(folder: string): string {
  const state = stateFolder(folder);
  const file = path.join(state, 'computer-id');
  for (;;) {
    const id = readText(file);
    if (id !== undefined) return `c${id.trim()}`;
    makePrivateFolder(state);
    createText(file, randomBytes(4).toString('hex'));
  }
}

/** Whether another computer has begun the ticket, and not ended it. */
export function isElsewhere(folder: string, { status, claimedOn }: Card): boolean {
  return status === 'doing' && claimedOn !== undefined && claimedOn !== computerId(folder);
}
