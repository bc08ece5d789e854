import type { Office } from '../../core/office/office';
import { chiefOf } from '../../core/team/names';
import { liveBoardOf, type LiveBoard } from '../queue';
import { showStatus, statusSince, statusTool } from './operations';
import { periodAround } from './period';
import { reportOn, saveReport } from './report';
import type { Sources } from './status';

const reportAfterMs = 3000;

export function joinToday(office: Office): void {
  const { operations } = office;
  const board = liveBoardOf(office);
  operations.handle(showStatus, ({ since }) => {
    // Whoever asks may have changed a ticket a moment ago.
    board.rescan();
    return statusSince(sourcesIn(office), since);
  });
  operations.offer(statusTool, ({ name }) => name === chiefOf(office.team)?.name);
  writeDailyReports(office, board);
}

function sourcesIn(office: Office): Sources {
  const { folder, team, needs, roster } = office;
  const desks = roster.statuses();
  return { folder, team, board: liveBoardOf(office), needs: needs.list(), desks };
}

/** Keeps the report of each day on which something happens while the team is started. */
function writeDailyReports(office: Office, board: LiveBoard): void {
  const { lifetime, roster, needs } = office;
  let due: { at: number; timer: NodeJS.Timeout } | undefined;
  const write = async (): Promise<void> => {
    if (!due || !board.layout) return;
    const period = periodAround('day', due.at);
    clearTimeout(due.timer);
    due = undefined;
    await saveReport(board.layout, period, reportOn(period, sourcesIn(office), board.layout));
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
