import path from 'node:path';
import { t } from '@vscode/l10n';
import { dayOf } from '../../base/day';
import { gist } from '../../base/excerpt';
import { shortHash } from '../../base/paths';
import { explained } from '../../base/errors';
import { editText } from '../../base/text';
import {
  type Decision,
  proofLabel,
  decisionStatusLabel,
  type Layout,
  needsUser,
  type Row,
} from '../queue';
import { isWithin, type Period } from './period';

/** The records that a report is made from. */
export interface Records {
  tickets: readonly Row[];
  finishedAt: (ticket: Row) => number | undefined;
  decisions: readonly Decision[];
  /** The period's questions that have no answer. */
  unanswered: readonly { from: string; to: string; question: string; reason?: string }[];
  needs: readonly { desk: string; title: string }[];
  spend: { totalUsd: number; byDesk: Record<string, number> };
}

/** A report in Markdown. Its links lead from the folder `home`. */
export function reportOn(period: Period, records: Records, home: string): string {
  const { tickets, decisions, finishedAt } = records;
  const link = ({ title, file }: { title: string; file: string }): string => {
    const segments = path.posix.relative(`/${home}`, `/${file}`).split('/');
    return `[${plain(title)}](<${segments.map(encodeURIComponent).join('/')}>)`;
  };
  const entry = (page: Row | Decision, ...facts: (string | false | null | undefined)[]): string =>
    [link(page), ...facts.filter((fact) => typeof fact === 'string').map(plain)].join(' · ');
  const held = (ticket: Row): string => {
    const { owner, problem, block, status } = ticket;
    const on = block?.on.length ? t('waiting on {0}', block.on.join(', ')) : undefined;
    return entry(ticket, owner, problem ?? block?.why, on, status === 'review' && t('to review'));
  };

  const done = tickets.filter(({ status }) => status === 'done');
  const undated = done.filter((ticket) => finishedAt(ticket) === undefined).length;
  const isOfPeriod = ({ decided, reopened }: Decision): boolean =>
    isWithin(period, decided) || isWithin(period, reopened);

  return `${[
    `# ${t('Report for {0}', period.name)}`,
    period.kind !== 'day' && `${dayOf(period.start)} – ${dayOf(period.end - 1)}`,
    section(t('Waiting for you'), [
      ...records.needs.map(({ desk, title }) => plain(desk ? `${desk}: ${title}` : title)),
      ...tickets.filter(needsUser).map(held),
      ...decisions.filter(isOpenQuestion).map((open) => entry(open, open.problem ?? t('reopened'))),
    ]),
    section(
      t('Done'),
      done
        .filter((ticket) => isWithin(period, finishedAt(ticket)))
        .map((ticket) => entry(ticket, ticket.owner, proofLabel(ticket.proof))),
    ),
    undated > 0 && t('Done tickets that are in no report, as they have no date: {0}.', undated),
    section(t('Blocked'), tickets.filter(({ block, parked }) => block && !parked).map(held)),
    section(
      t('Decided'),
      decisions.filter(isOfPeriod).map((decision) => {
        const { by, status, verified } = decision;
        return entry(
          decision,
          by,
          decisionStatusLabel(status),
          !verified && t('grounds not verified'),
        );
      }),
    ),
    section(
      t('Unanswered'),
      records.unanswered.map(({ from, to, question, reason }) =>
        plain(`${from} → ${to}: ${gist(question, 160)} · ${reason ?? t('still open')}`),
      ),
    ),
    spendSection(records.spend),
    !isWithin(period, Date.now()) &&
      t('What is blocked or waiting is as of {0}.', dayOf(Date.now())),
  ]
    .filter(Boolean)
    .join('\n\n')}\n`;
}

/** Saves a report over its earlier self. One that someone has edited is theirs, and is left. */
export async function saveReport(layout: Layout, period: Period, text: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const file = `${layout.reports}/${period.name}${copy > 1 ? `_${copy}` : ''}.md`;
    const saved = await editText(layout.inside(file), (before) =>
      before === undefined || isUntouched(before) ? sealed(text) : before,
    ).catch((error: unknown) => {
      throw explained(error, file);
    });
    if (saved === sealed(text)) return file;
  }
}

function sealed(text: string): string {
  return `${text}\n<!-- Written by Desks ${shortHash(text)} -->\n`;
}

function isUntouched(stored: string): boolean {
  const text = stored.replaceAll('\r\n', '\n');
  return sealed(text.slice(0, text.lastIndexOf('\n<!--'))) === text;
}

function section(heading: string, items: readonly string[]): string {
  const list = items.map((item) => `- ${item}`).join('\n');
  return `## ${heading} (${items.length})\n\n${list || t('Nothing.')}`;
}

function spendSection({ totalUsd, byDesk }: Records['spend']): string {
  const desks = Object.entries(byDesk).map(([desk, usd]) => `- ${plain(desk)}: $${usd.toFixed(2)}`);
  const heading = `## ${t('Estimated spend')} ($${totalUsd.toFixed(2)})`;
  return `${heading}\n\n${desks.join('\n') || t('Nothing.')}`;
}

function isOpenQuestion({ status }: Decision): boolean {
  return status === 'reopened' || status === 'broken';
}

/** Text from tickets and models must not become a link, an image or HTML. */
function plain(text: string): string {
  return gist(text, 400).replace(/[\\`*_[\]<>#|~&]/g, '\\$&');
}
