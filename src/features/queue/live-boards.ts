import type { LiveBoard } from './live-board';

/** The board of each office, and of each of the editor's folders. */
export const liveBoards = new WeakMap<object, LiveBoard>();

/** For the features that join an office or the editor after the queue, and share what it has read. */
export function liveBoardOf(owner: object): LiveBoard {
  const board = liveBoards.get(owner);
  if (!board) throw new Error('The queue has not joined yet.');
  return board;
}
