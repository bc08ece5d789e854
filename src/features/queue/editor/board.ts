import path from 'node:path';
import { l10n } from 'vscode';
import { Refusal } from '../../../base/errors';
import { officeTopic } from '../../../core/desk/operations';
import { exchangesTopic } from '../../../core/exchange/operations';
import { askForChanges, changesTopic, listChanges } from '../../changes';
import { answerAttachRequests } from '../../attachments';
import { readBody } from '../body';
import { editTicket, holdTicket } from '../operations/editing';
import { addTicket, finishTicket, replyToTicket } from '../operations/tickets';
import { ticketExchanges } from '../operations/exchanges';
import { searchTickets } from '../search';
import { answerNeed } from '../../../core/needs/operations';
import { settleDecision } from '../operations/decisions';
import { subjectOf, type Card, type Ticket } from '../ticket';
import { runCommand } from '../../../editor/commands';
import { showFile } from '../../../editor/documents';
import type { Panel, Presenter } from '../../../editor/pages/panel';
import { addQuickly, askForDecision, askToReopen, decideFrom, followCheck } from './actions';
import type { boardPage, Surroundings } from './contract';
import type { FolderQueue } from './folder-queue';
import { Moves, type Edit } from './moves';

type Page = typeof boardPage;

export function presentBoard(panel: Panel<Page>, queue: FolderQueue): Presenter<Page> {
  const { folder } = panel;
  const { board } = queue;
  const surroundings = (): Surroundings => ({
    root: board.layout?.root ?? 'queue',
    problem: board.problem,
    isStarted: folder.office.latest(officeTopic)?.started ?? false,
    runningOn: folder.office.latest(officeTopic)?.runningOn,
    desks: folder.team.desks.map(({ name }) => ({ name, state: folder.statusOf(name).state })),
    decisions: board.decisions,
    reveal: queue.revealed,
  });
  const update = (): void => panel.emit({ kind: 'surroundings', surroundings: surroundings() });
  panel.keep(queue.onDidChangeRows((event) => panel.emit(event)));
  panel.keep(queue.onDidChangeOther(update));
  panel.keep(folder.onDidChange(update));
  panel.keep(folder.office.watch(exchangesTopic, update));
  panel.keep(folder.office.watch(changesTopic, update));

  const ticketIn = (file: string): Ticket => {
    const ticket = board.ticketIn(file);
    if (ticket) return ticket;
    throw new Refusal(l10n.t('{0} has just been removed.', file));
  };

  const taken = ({ file }: Card): string => {
    board.refresh([file]);
    return file;
  };
  const edit = async (input: Edit): Promise<string> => taken(await folder.call(editTicket, input));
  const moves = new Moves(folder, queue);

  async function reply({ file, text }: { file: string; text: string }): Promise<void> {
    const subject = subjectOf(ticketIn(file));
    const asked = folder.needs.find((need) => need.subject === subject && need.questions);
    if (asked?.questions) {
      const answers = Object.fromEntries(asked.questions.map(({ question }) => [question, text]));
      await folder.call(answerNeed, { id: asked.id, choice: 'approve', answers });
    } else {
      board.refresh([file, (await folder.call(replyToTicket, { id: file, text })).file]);
    }
  }

  return {
    title: l10n.t('Board'),
    state: () => ({ ...surroundings(), rows: [...queue.rows.values()] }),
    requests: {
      search: ({ text }) => searchTickets(board.tickets, text).map(({ file }) => file),
      async read({ file }) {
        const { id = '', body = '' } = board.ticketIn(file) ?? {};
        const changes = await folder.call(listChanges, { ticket: id });
        const exchanges = await folder.call(ticketExchanges, { id });
        return { ...readBody(body), changes, exchanges };
      },
      async open({ file }) {
        const page = board.decisions.find((decision) => decision.file === file) ?? ticketIn(file);
        await showFile(path.join(folder.path, page.file));
      },
      ...answerAttachRequests(folder.path),
      add: async (ticket) => taken(await addQuickly(folder, ticket)),
      create: async ({ description: body, ...ticket }) =>
        taken(await folder.call(addTicket, { ...ticket, body })),
      move: ({ edits }) => moves.make(edits),
      undo: () => moves.undo(),
      edit,
      change: edit,
      hold: async (input) => taken(await folder.call(holdTicket, input)),
      reply,
      askForChanges: (input) => folder.call(askForChanges, input),
      actOnChange: ({ action, ...data }) => runCommand(`desks.changes.${action}`, { folder, data }),
      runCheck: ({ file }) => followCheck(folder.call(finishTicket, { id: file })),
      decide: () => askForDecision(folder),
      async decideFrom({ file, exchange }) {
        const exchanges = await folder.call(ticketExchanges, { id: ticketIn(file).id });
        const found = exchanges.find(({ id }) => id === exchange);
        if (found) await decideFrom(folder, found);
      },
      replace: ({ file }) =>
        askForDecision(
          folder,
          board.decisions.find((old) => old.file === file),
        ),
      settle: ({ file, as }) => folder.call(settleDecision, { id: file, as }),
      reopen: ({ file }) => askToReopen(folder, file),
      report: () => runCommand('desks.today.report', { folder }),
      startTeam: () => runCommand('desks.startTeam', { folder }),
    },
  };
}
