import path from 'node:path';
import type { Desk } from '../../core/team/team';
import { archivesOf, ownFilesOf } from '../handoff';
import { Board, isClosed } from '../queue';

export function unfinishedTicketsOf(
  folder: string,
  desk: string,
): { id: string; title: string; file: string }[] {
  return new Board(folder).cards().filter((card) => card.owner === desk && !isClosed(card));
}

/** The user's files that change when what a desk has goes to another name. */
export function filesMovedWith(folder: string, desk: Desk): string[] {
  return [
    ...ownFilesOf(folder, desk)
      .slice(0, 1)
      .flatMap((handoff) => [handoff, ...archivesOf(handoff)]),
    ...unfinishedTicketsOf(folder, desk.name).map(({ file }) => path.resolve(folder, file)),
  ];
}
