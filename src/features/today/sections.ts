import { t } from '@vscode/l10n';
import { dayOf, localMinute } from '../../base/day';
import { firstFew, gist } from '../../base/excerpt';
import { formatUsd, ranked } from '../../base/usd';
import { stateLabel } from '../../core/desk/state-label';
import { proofLabel, progressLabel } from '../queue';
import type { Result } from './results';
import type { Blocked, Status } from './status';
import type { Waiting } from './waiting';
import { dueText, headingOf, wantText } from './wording';

/* A status as lists of lines, which a terminal, a model and a report each set in their own way. */

type Fact = string | false | null | undefined;

export interface Line {
  title: string;
  /** What commands and tools know it by. */
  id?: string;
  file?: string;
  /** A few words each, beside the title. */
  facts?: Fact[];
  /** A line each, below it. */
  details?: Fact[];
}

export interface Section {
  heading: string;
  lines: Line[];
  remark?: string;
}

type SectionName = 'needs' | 'done' | 'goals' | 'working' | 'blocked' | 'next' | 'cost';

const maxNamedFiles = 10;

export function sectionsOf(status: Status): Record<SectionName, Section> {
  const { needs, done, undated, goals, working, blocked, costUsd, costByDesk } = status;
  return {
    needs: counted(t('Waiting for you'), needs.map(waitingLine)),
    done: {
      ...counted(t('Done'), done.map(resultLine)),
      remark:
        undated > 0
          ? t('Done tickets that are in no report, as they have no date: {0}.', undated)
          : undefined,
    },
    goals: counted(
      t('Goals'),
      goals.map((goal) => ({
        ...goal,
        facts: [progressLabel(goal), dueText(goal), formatUsd(goal.costUsd), goal.why],
      })),
    ),
    working: counted(
      t('At work'),
      working.map(({ desk, state, detail, ticket }) => ({
        title: desk,
        facts: [stateLabel(state), ticket?.title, detail],
      })),
    ),
    blocked: counted(t('Blocked'), blocked.filter((one) => !one.waitsItsTurn).map(blockedLine)),
    next: counted(
      t('Waiting their turn'),
      blocked.filter((one) => one.waitsItsTurn).map(blockedLine),
    ),
    cost: {
      heading: `${t('Estimated spend')} (${formatUsd(costUsd)})`,
      lines: ranked(costByDesk).map(([desk, usd]) => ({ title: `${desk}: ${formatUsd(usd)}` })),
    },
  };
}

export function counted(heading: string, lines: Line[]): Section {
  return { heading: `${heading} (${lines.length})`, lines };
}

/** A status in plain text. `limits` are for each section, and for each thing said. */
export function statusText(status: Status, limits = { lines: Infinity, characters: 2000 }): string {
  const said = (facts: Fact[]): string[] =>
    facts.flatMap((fact) => (fact ? gist(fact, limits.characters) : []));
  const written = ({ heading, lines }: Section): string => {
    const shown = lines
      .slice(0, limits.lines)
      .flatMap(({ id, title, facts = [], details = [] }) => [
        `- ${said([id, title, ...facts]).join(' · ')}`,
        ...said(details).map((detail) => `  ${detail}`),
      ]);
    const more = lines.length > limits.lines ? [t('{0} more', lines.length - limits.lines)] : [];
    return [heading, ...shown, ...more].join('\n');
  };
  const { since } = status;
  return [
    t('Done since {0}, and spent since {1}.', localMinute(since), dayOf(since)),
    ...Object.values(sectionsOf(status)).map(written),
  ].join('\n\n');
}

function blockedLine({ desk, why, on, id, title, file }: Blocked): Line {
  const facts = [desk, why, on.length > 0 && t('waiting on {0}', on.join(', '))];
  return { id, title, file, facts };
}

function waitingLine(waiting: Waiting): Line {
  const { id } = waiting;
  if (waiting.kind !== 'ticket' && waiting.kind !== 'decision') {
    return { id, title: headingOf(waiting), details: [waiting.action] };
  }
  const { title, file, why } = waiting;
  const facts =
    waiting.kind === 'ticket'
      ? [waiting.desk, why ?? wantText(waiting), dueText(waiting)]
      : [waiting.status !== 'broken' && wantText(waiting), why];
  return { id, title, file, facts };
}

function resultLine(result: Result): Line {
  const { kind, id, title, file, desk, proof, costUsd, outcome, files } = result;
  return {
    ...{ id: kind === 'job' ? undefined : id, title, file },
    facts: [desk, proofLabel(proof), costUsd ? formatUsd(costUsd) : null],
    details: [outcome, firstFew(files, maxNamedFiles).join(', ')],
  };
}
