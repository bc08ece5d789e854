import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { maskedNeed, type Need } from '../../core/needs/need';
import { storedNotices } from '../../core/needs/needs';
import { stateFolder } from '../../base/state';
import { answerNeed, listNeeds } from '../../core/needs/operations';
import { action, type Invocation } from '../../cli/invocation';
import { handedBackNeeds } from '../queue';

interface Reply {
  choice?: string;
  reason?: string;
  answer?: string[];
}

export function register(program: Command): void {
  const gate = program
    .command('gate')
    .description(t('answer what waits for you: gate requests, permission prompts and questions'));

  gate
    .command('list', { isDefault: true })
    .description(t('list what is waiting'))
    .option('--notices', t('with --json, also list notices, which hold nothing up'))
    .action(
      action(async (cli, { notices }: { notices?: boolean }) => {
        const all = await waiting(cli);
        const needs = cli.isJson && !notices ? all.filter(({ kind }) => kind !== 'notice') : all;
        cli.print(needs, () => needs.map(describe).join('\n\n') || t('Nothing is waiting.'));
      }),
    );

  gate
    .command('approve <id>')
    .description(t('approve once, or answer a question'))
    .option('--choice <id>', t('take another of the listed choices'))
    .option(
      '--answer <text...>',
      t("the reply to a blocked ticket, or to each of a desk's questions"),
    )
    .action(
      action((cli, id: string, reply: Reply) => answer(cli, id, { choice: 'approve', ...reply })),
    );

  gate
    .command('deny <id> [reason]')
    .description(t('deny, or dismiss a notice; the desk reads the reason'))
    .option('--reason <text>', t('the same as the argument'))
    .action(
      action((cli, id: string, reason: string | undefined, reply: Reply) =>
        answer(cli, id, { choice: 'deny', reason, ...reply }),
      ),
    );
}

async function waiting(cli: Invocation): Promise<Need[]> {
  const open = await cli.callIfOpen(listNeeds, {});
  if (open) return open;
  const mask = (await import('../secrets')).maskFor(cli.folder);
  const stored = [...storedNotices(stateFolder(cli.folder)), ...handedBackNeeds(cli.folder)];
  return stored.map((need) => maskedNeed(need, mask));
}

async function answer(
  cli: Invocation,
  id: string,
  reply: Reply & { choice: string },
): Promise<void> {
  const { choice, answer: given = [] } = reply;
  const questions = (await waiting(cli)).find((need) => need.id === id)?.questions ?? [];
  const texts = questions.length === 1 ? [given.join(' ')] : given;
  const answers = Object.fromEntries(
    questions.map(({ question }, at) => [question, texts[at] ?? '']),
  );
  const reason = questions.length === 0 && given.length > 0 ? given.join(' ') : reply.reason;
  const need = await cli.call(answerNeed, { id, choice, reason, answers });
  const taken =
    need.choices.find(({ id }) => id === choice) ??
    need.choices.find(({ approves }) => approves === (choice === 'approve')) ??
    need.choices[0];
  cli.print(need, () => `${headingOf(need)} → ${taken?.label ?? choice}`);
}

function headingOf({ desk, title }: Need): string {
  return desk ? `${desk}: ${title}` : title;
}

function describe(need: Need): string {
  const { id, title, action, facts = [], questions = [], choices, isRepliable } = need;
  const lines = [
    ...(action === undefined ? [] : [action]),
    ...facts.map(({ label, text }) => `${label}: ${text}`),
    ...questions.flatMap(({ question, options }) => [
      question === title ? '' : question,
      options.map(({ label }) => label).join(' / '),
    ]),
    t('Choices: {0}', choices.map((choice) => `${choice.id} (${choice.label})`).join(', ')),
    questions.length > 0 || isRepliable
      ? t('To answer: {0}', `desks gate approve ${id} --answer "…"`)
      : '',
  ].filter(Boolean);
  return `${id}  ${headingOf(need)}\n${lines.join('\n').replace(/^/gm, '    ')}`;
}
