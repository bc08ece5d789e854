import { watchPaths } from '../../../base/watch';
import { queueTools } from '../operations/tools';
import { reportText } from '../operations/report';
import { briefingOn } from '../decision';
import { loadDecisions } from '../decisions';
import { LiveBoard, type Watch } from '../live-board';
import { periodAround } from '../period';
import { queueBriefing } from '../prompts';
import { saveReport } from '../report';
import type { Office } from '../../../core/office/office';
import { dispatch } from './dispatcher';
import { handleTicketOperations } from './handlers';
import { Tickets } from './tickets';

const reportAfterMs = 3000;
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
  const tickets = new Tickets(office, board);
  dispatch(office, board, tickets);
  lifetime.onClose(() => board.dispose());

  handleTicketOperations(office, board, tickets);
  for (const tool of queueTools) operations.offer(tool);

  briefDesks(office, board);
  lifetime.whileStarted(() => {
    const timer = setInterval(() => board.rescan(), rescanEveryMs);
    return () => clearInterval(timer);
  });
  writeDailyReports(office, board);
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

/** Keeps the report of each day on which something happens while the team is started. */
function writeDailyReports({ lifetime, roster, needs }: Office, board: LiveBoard): void {
  let due: { at: number; timer: NodeJS.Timeout } | undefined;
  const write = async (): Promise<void> => {
    if (!due || !board.layout) return;
    const period = periodAround('day', due.at);
    clearTimeout(due.timer);
    due = undefined;
    await saveReport(
      board.layout,
      period,
      reportText(board.layout, period, board.tickets, needs.list()),
    );
  };
  const noteActivity = (): void => {
    if (!lifetime.isStarted || lifetime.isClosing) return;
    due ??= {
      at: Date.now(),
      timer: setTimeout(() => void write().catch(console.error), reportAfterMs),
    };
  };
  board.on('tickets', noteActivity).on('other', noteActivity);
  roster.on('finished', noteActivity);
  needs.on('change', noteActivity);
  lifetime.onClose(write);
}
