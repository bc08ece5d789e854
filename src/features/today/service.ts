import type { Office } from '../../core/office/office';
import { type LiveBoard, liveBoardOf } from '../queue';
import { reportText } from './operations';
import { periodAround } from './period';
import { saveReport } from './report';

const reportAfterMs = 3000;

export function joinToday(office: Office): void {
  writeDailyReports(office, liveBoardOf(office));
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
