import { watchPaths } from '../../../base/watch';
import { liveBoards, ticketServices } from '../live-boards';
import { deskQueueTools } from '../operations/tools';
import { briefingOn } from '../decision';
import { loadDecisions } from '../decisions';
import { LiveBoard, type Watch } from '../live-board';
import { queueBriefing } from '../prompts';
import type { Office } from '../../../core/office/office';
import { dispatch } from './dispatcher';
import { handleTicketOperations } from './handlers';
import { tellOfLateness } from './lateness';
import { allowOverruling } from './overruling';
import { Steering } from './steering';
import { Tickets } from './tickets';
import { followUndos } from './undos';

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
  const steering = new Steering(office, board, tickets);
  dispatch(office, board, tickets, steering);
  tellOfLateness(office, board);
  followUndos(office, board);
  lifetime.onClose(() => board.dispose());

  handleTicketOperations(office, board, tickets, steering);
  for (const tool of deskQueueTools) operations.offer(tool);

  allowOverruling(office);
  briefDesks(office, board);
  lifetime.whileStarted(() => {
    const timer = setInterval(() => board.rescan(), rescanEveryMs);
    return () => clearInterval(timer);
  });
}

function briefDesks({ launcher, roster }: Office, board: LiveBoard): void {
  let briefed = '';
  // Read afresh, so that a message sent right after a decision brings it. A broken queue repeals none.
  const decisions = (): string => {
    if (board.layout && board.problem === undefined)
      briefed = briefingOn(loadDecisions(board.layout)) ?? '';
    return briefed;
  };
  launcher.brief(() => [
    { title: 'The queue', text: queueBriefing },
    { title: 'Decisions', text: decisions(), changesOften: true },
  ]);

  board.on('other', () => {
    for (const desk of roster.all()) desk.briefing?.markOutdated();
  });
}
