import path from 'node:path';
import type { Desk } from '../../core/team/team';
import { archivesOf, ownFilesOf } from '../handoff';
import { Board, isClosed, type Card } from '../queue';

export function ticketsOf(folder: string, desk: string): Card[] {
  return new Board(folder).cards().filter(({ owner }) => owner === desk);
}

export function unfinishedTicketsOf(folder: string, desk: string): Card[] {
  return ticketsOf(folder, desk).filter((card) => !isClosed(card));
}

/** The user's files that change when what a desk has goes to another name. */
export function filesMovedWith(folder: string, desk: Desk): string[] {
  return [
    ...ownFilesOf(folder, desk)
      .slice(0, 1)
      .flatMap((handoff) => [handoff, ...archivesOf(handoff)]),
    ...ticketsOf(folder, desk.name).map(({ file }) => path.resolve(folder, file)),
  ];
}
