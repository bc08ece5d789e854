import path from 'node:path';
import { t } from '@vscode/l10n';
import { dayOf } from '../../base/day';
import { explained } from '../../base/errors';
import { gist } from '../../base/excerpt';
import { shortHash } from '../../base/paths';
import { stateFolder } from '../../base/state';
import { editText } from '../../base/text';
import type { Exchange } from '../../core/exchange/exchange';
import { exchangesSince } from '../../core/exchange/records';
import { decisionStatusLabel, theUser, type Decision, type Layout } from '../queue';
import { maskFor, type Mask } from '../secrets';
import { isWithin, type Period } from './period';
import { counted, sectionsOf, type Line, type Section } from './sections';
import { statusOf, type Sources } from './status';

const maxFactLength = 2000;

/** A period's status in Markdown, with what was decided and what went unanswered. */
export function reportOn(period: Period, sources: Sources, layout: Layout): string {
  const mask = maskFor(sources.folder);
  const status = statusOf(sources, period);
  const { needs, done, goals, blocked, next, cost } = sectionsOf(status);
  const written = ({ heading, lines, remark }: Section): string => {
    const list = mask(lines)
      .map((line) => itemOf(line, layout.reports))
      .join('\n');
    return [`## ${heading}`, list || t('Nothing.'), remark].filter(Boolean).join('\n\n');
  };
  return `${[
    `# ${t('Report for {0}', period.name)}`,
    period.kind !== 'day' && `${dayOf(period.start)} – ${dayOf(period.end - 1)}`,
    ...[needs, done, goals, blocked, next].map(written),
    written(decided(period, sources.board.decisions)),
    written(unanswered(period, sources.folder, mask)),
    written(cost),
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

function decided(period: Period, decisions: readonly Decision[]): Section {
  const lines = decisions
    .filter((each) => isWithin(period, each.decided) || isWithin(period, each.reopened))
    .map(({ title, file, by, status, verified }) => ({
      title,
      file,
      facts: [by, decisionStatusLabel(status), !verified && t('grounds not verified')],
    }));
  return counted(t('Decided'), lines);
}

/** Questions to the user are left out, since they stand under what waits. */
function unanswered(period: Period, folder: string, mask: Mask): Section {
  const isUnanswered = ({ to, state, awaited, answer, retriedAs, at }: Exchange): boolean =>
    answer === null &&
    (state === 'failed' || (awaited && to !== theUser)) &&
    !retriedAs &&
    isWithin(period, at.queued);
  const lines = exchangesSince(stateFolder(folder), period.start)
    .filter(isUnanswered)
    .map(({ from, to, question, reason }) => ({
      title: `${from} → ${to}: ${gist(mask(question), 160)}`,
      facts: [reason ?? t('still open')],
    }));
  return counted(t('Unanswered'), lines);
}

/** Links lead from the folder `home`. */
function itemOf({ title, file, facts = [], details = [] }: Line, home: string): string {
  const address = file && path.posix.relative(`/${home}`, `/${file}`);
  const name = address
    ? `[${plain(title)}](<${address.split('/').map(encodeURIComponent).join('/')}>)`
    : plain(title);
  const said = facts.flatMap((fact) => (fact ? plain(fact) : []));
  return [
    `- ${[name, ...said].join(' · ')}`,
    ...details.flatMap((detail) => (detail ? `  - ${plain(detail)}` : [])),
  ].join('\n');
}

/** Text from tickets and models must not become a link, an image or HTML. */
function plain(text: string): string {
  return gist(text, maxFactLength).replace(/[\\`*_[\]<>#|~&]/g, '\\$&');
}
