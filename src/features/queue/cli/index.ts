import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { dayOf } from '../../../base/day';
import { dueLabel, progressLabel } from '../labels';
import { editTicket } from '../operations/editing';
import * as queue from '../operations/tickets';
import { ticketLine, ticketText } from '../prompts';
import type { Row } from '../ticket';
import { action, textOrStdin, type Invocation } from '../../../cli/invocation';
import { oneLine, table } from '../../../cli/print';
import { registerDecide } from './records';

interface FieldOptions {
  owner?: string;
  priority?: string;
  blockedBy?: string[];
  parent?: string;
  due?: string;
  doneWhen?: string;
  check?: string;
}

interface StatusOptions {
  reason?: string;
  waitingOn?: string;
  note?: string;
}

type Filters = Partial<Record<'status' | 'owner', string>>;

export function register(program: Command): void {
  const tickets = program.command('queue').description(t('list, add, claim and finish tickets'));
  registerReading(tickets);
  registerWriting(tickets);
  registerDecide(program);
}

function registerReading(tickets: Command): void {
  const list = async (cli: Invocation, filters: Filters & { text?: string }): Promise<void> =>
    cli.print(await cli.perform(queue.listTickets, filters), describeRows);
  const withFilters = (command: Command): Command =>
    command
      .option('--status <status>', t('only this status, or "unfinished"'))
      .option('--owner <desk>', t('only those of this owner'));

  withFilters(tickets.command('list', { isDefault: true }))
    .description(t('list every ticket, most urgent first'))
    .action(action(list));
  withFilters(tickets.command('search <text...>'))
    .description(t('list the tickets that hold all of these words'))
    .action(
      action((cli, words: string[], filters: Filters) =>
        list(cli, { ...filters, text: words.join(' ') }),
      ),
    );
  tickets
    .command('show <id>')
    .description(t('print a ticket with its log'))
    .action(
      action(async (cli, id: string) =>
        cli.print(await cli.perform(queue.showTicket, { id }), ticketText),
      ),
    );
}

function registerWriting(tickets: Command): void {
  withFields(tickets.command('add <title>'))
    .description(t('add a ticket'))
    .option('--body <text>', t('what is wanted, in Markdown; "-" reads it from stdin'))
    .action(
      action(
        async (cli, title: string, { body = '', ...fields }: FieldOptions & { body?: string }) => {
          const input = { title, ...fields, body: await textOrStdin(body) };
          cli.print(await cli.perform(queue.addTicket, input), ticketLine);
        },
      ),
    );

  tickets
    .command('claim <id>')
    .description(t('take an open ticket; exits with 1 if someone else was first'))
    .option('--as <desk>', t('the desk that takes it'))
    .action(
      action(async (cli, id: string, { as }: { as?: string }) => {
        cli.print(await cli.perform(queue.claimTicket, { id, as }), ticketLine);
      }),
    );

  withReasons(tickets.command('move <id> <status>'))
    .description(t('set its status: open, doing, blocked, review, done or dropped'))
    .action(action(move));

  withReasons(withFields(tickets.command('update <id>')))
    .description(t('change its fields, or add a note; an empty value clears a field'))
    .option('--title <text>', t('a new title'))
    .option('--body <text>', t('a new description, in Markdown; "-" reads it from stdin'))
    .option('--order <number>', t('its place among those of its priority, lowest first'), Number)
    .action(action(update));

  for (const [name, paused, description] of [
    ['pause', true, t('stop the work on it, and on all tickets below it')],
    ['resume', false, t('let a paused ticket or goal go on')],
  ] as const) {
    tickets
      .command(`${name} <id> [note]`)
      .description(description)
      .action(
        action(async (cli, id: string, note: string | undefined) =>
          cli.print(await cli.perform(queue.updateTicket, { id, paused, note }), ticketLine),
        ),
      );
  }
  tickets
    .command('amend <id> <text>')
    .alias('comment')
    .description(t('comment, or change what is asked for; desks at work hear at their next step'))
    .action(
      action(async (cli, id: string, text: string) => {
        const note = await textOrStdin(text);
        cli.print(await cli.perform(queue.updateTicket, { id, note }), ticketLine);
      }),
    );
  tickets
    .command('reply <id> <text>')
    .description(t('answer a blocked ticket, which then goes on'))
    .action(
      action(async (cli, id: string, text: string) => {
        const input = { id, text: await textOrStdin(text) };
        cli.print(await cli.perform(queue.replyToTicket, input), ticketLine);
      }),
    );

  tickets
    .command('finish <id> [evidence]')
    .description(t('report it done, and run its check; exits with 1 if that fails'))
    .action(
      action(async (cli, id: string, evidence: string | undefined) => {
        const input = { id, evidence: await textOrStdin(evidence ?? '') };
        if ((await cli.perform(queue.showTicket, { id })).check !== undefined) announceCheck(cli);
        printFinish(cli, await cli.call(queue.finishTicket, input));
      }),
    );
}

async function update(
  cli: Invocation,
  id: string,
  { body, order, ...changes }: FieldOptions & StatusOptions & { body?: string; order?: number },
): Promise<void> {
  const description = body === undefined ? undefined : { text: await textOrStdin(body) };
  const ticket =
    description || order !== undefined
      ? await cli.perform(editTicket, { id, ...changes, description, order })
      : await cli.perform(queue.updateTicket, { id, ...changes });
  cli.print(ticket, ticketLine);
}

async function move(
  cli: Invocation,
  id: string,
  status: string,
  options: StatusOptions,
): Promise<void> {
  const ticket = await cli.perform(queue.updateTicket, { id, status, ...options });
  if (ticket.proof !== 'pending' || cli.caller.kind !== 'user') {
    cli.print(ticket, ticketLine);
    return;
  }
  announceCheck(cli);
  printFinish(cli, await cli.call(queue.proveTicket, { id: ticket.file }));
}

function announceCheck(cli: Invocation): void {
  cli.remark(t('Running its check. If that needs your approval, "desks gate list" shows it.'));
}

function printFinish(cli: Invocation, { ticket, check }: queue.Finish): void {
  const result =
    check && (check.passed ? t('The check passed.') : t('The check failed ({0}).', check.ending));
  cli.print({ ...ticket, result: check }, () =>
    [check?.output.trimEnd(), result, ticketLine(ticket), ticket.blockedReason]
      .filter(Boolean)
      .join('\n'),
  );
  if (ticket.status !== 'done') cli.answerNo();
}

function withFields(command: Command): Command {
  const ids = (text: string, earlier: string[] = []): string[] =>
    earlier.concat(text.split(',').filter((id) => id.trim() !== ''));
  return command
    .option('--owner <desk>', t('a desk, or "user"; without one, the chief routes it'))
    .option('--priority <priority>', t('urgent, high, normal or low'))
    .option('--blocked-by <ids>', t('tickets that must be done first, with commas between'), ids)
    .option('--parent <id>', t('the goal that it is part of'))
    .option('--due <day>', t('the last day on which it is on time, as 2027-03-01'))
    .option('--done-when <text>', t('what must be true for it to be done'))
    .option('--check <command>', t('a command that exits with 0 only if it is done'));
}

function withReasons(command: Command): Command {
  return command
    .option('--reason <text>', t('why it is blocked or dropped'))
    .option('--waiting-on <who>', t('who must act before it can go on'))
    .option('--note <text>', t('add this to its log'));
}

function describeRows(rows: readonly Row[]): string {
  const today = dayOf(Date.now());
  const lines = rows.map((row) => {
    const { id, status, priority, owner, title, block, problem, progress } = row;
    const remark = problem ?? block?.why;
    const facts = [
      progress && progressLabel(progress),
      dueLabel(row, today),
      remark && oneLine(remark, 120),
    ].filter(Boolean);
    const text = facts.length === 0 ? title : `${title} (${facts.join('; ')})`;
    return [id, status, priority === 'normal' ? '' : priority, owner ?? '', text];
  });
  return table(lines) || t('No tickets.');
}
