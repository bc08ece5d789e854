import { watchPaths } from '../../../base/watch';
import { liveBoards, ticketServices } from '../live-boards';
import { queueTools } from '../operations/tools';
import { briefingOn } from '../decision';
import { loadDecisions } from '../decisions';
import { LiveBoard, type Watch } from '../live-board';
import { queueBriefing } from '../prompts';
import type { Office } from '../../../core/office/office';
import { dispatch } from './dispatcher';
import { handleTicketOperations } from './handlers';
import { Tickets } from './tickets';

/** A watcher can miss a change, as on a network drive or while the machine sleeps. */
const rescanEveryMs = 60_000;

const watch: Watch = (paths, listener) => {
  const watcher = watchPaths(paths, listener);
  void watcher.ready.then(() => listener());
  return watcher;
};

export function joinQueue(office: Office): void {
  const { operations, lifetime } = office;
  const board = new LiveBoard(office.folder, watch);
  liveBoards.set(office, board);
  const tickets = new Tickets(office, board);
  ticketServices.set(office, tickets);
  dispatch(office, board, tickets);
  lifetime.onClose(() => board.dispose());

  handleTicketOperations(office, board, tickets);
  for (const tool of queueTools) operations.offer(tool);

  briefDesks(office, board);
  lifetime.whileStarted(() => {
    const timer = setInterval(() => board.rescan(), rescanEveryMs);
    return () => clearInterval(timer);
  });
}

function briefDesks({ launcher, roster }: Office, board: LiveBoard): void {
  // Read afresh, so that a desk woken right after a decision is briefed on it.
  const decisions = (): string =>
    (board.layout && board.problem === undefined && briefingOn(loadDecisions(board.layout))) || '';
  launcher.brief(() => [
    { title: 'The queue', text: queueBriefing },
    { title: 'Decisions', text: decisions() },
  ]);

  let briefed = briefingOn(board.decisions);
  board.on('other', () => {
    const current = briefingOn(board.decisions);
    if (current !== briefed) for (const desk of roster.all()) desk.renew();
    briefed = current;
  });
}
