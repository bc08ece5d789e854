import { env, l10n } from 'vscode';
import { formatUsd } from '../../../base/usd';
import { countText, type Change } from '../../changes';
import { approvalTerms } from '../job';
import { describeRunState, type Run } from '../runs';
import { describeTriggers } from '../triggers';
import type { ListedJob } from '../operations';
import type { Row } from '../../../editor/tree/row';

/** A name that has runs, a definition in desks.json, or both. */
export interface JobItem {
  name: string;
  listed?: ListedJob;
  /** Newest first. */
  runs: Run[];
  /** What its runs did to files. */
  changes?: Change[];
}

const maxRunsShown = 20;

const looks: Record<Run['state'], { icon: string; color?: string }> = {
  running: { icon: 'loading~spin' },
  done: { icon: 'pass', color: 'testing.iconPassed' },
  failed: { icon: 'error', color: 'testing.iconFailed' },
  'over-budget': { icon: 'warning', color: 'list.warningForeground' },
  'timed-out': { icon: 'warning', color: 'list.warningForeground' },
  stopped: { icon: 'circle-slash' },
};

export function isRunning({ runs }: JobItem): boolean {
  return runs.some(({ state }) => state === 'running');
}

export function isDefined({ listed }: JobItem): boolean {
  return listed !== undefined;
}

export function isRunnable(item: JobItem): boolean {
  return item.listed !== undefined && 'job' in item.listed && !isRunning(item);
}

export function jobsSection(items: readonly JobItem[]): Row[] {
  const first: Row = { id: 'new', label: l10n.t('New Job…'), icon: 'add', click: 'desks.job.new' };
  const children = items.length === 0 ? [first] : items.map(jobRow);
  return [
    {
      id: 'jobs',
      label: l10n.t('Jobs'),
      icon: 'run-all',
      tags: ['jobs'],
      expanded: true,
      children,
    },
  ];
}

function jobRow(item: JobItem): Row<JobItem> {
  const { name, listed, runs } = item;
  const row: Row<JobItem> = {
    id: name,
    label: name,
    data: item,
    ...(runs[0] ? looks[runs[0].state] : { icon: 'circle-large-outline' }),
    tags: [
      'job',
      isRunning(item) && 'running',
      isRunnable(item) && 'ready',
      listed && 'defined',
      listed?.triggers,
    ].filter((tag) => typeof tag === 'string'),
    children: runs.slice(0, maxRunsShown).map((run) => withChange(runRow(run), run, item)),
  };
  if (!listed) return { ...row, description: runs[0]?.desk };
  if ('problem' in listed) {
    const { problem } = listed;
    return {
      ...row,
      ...looks.failed,
      description: problem,
      tooltip: problem,
      click: 'desks.job.edit',
    };
  }
  const when = {
    waiting: l10n.t('triggers need approval'),
    approved: describeTriggers(listed.job.on).join(', '),
    off: l10n.t('triggers off'),
  };
  // That the team is stopped shows in its own row.
  const [obstacle] = Object.values({ ...listed.obstacles, team: undefined }).filter(Boolean);
  return {
    ...row,
    ...(obstacle && !isRunning(item) && looks['over-budget']),
    description: [listed.job.desk, listed.triggers && when[listed.triggers], obstacle]
      .filter(Boolean)
      .join(' · '),
    tooltip: describeJob(listed).slice(0, 1000),
  };
}

export function describeJob(listed: ListedJob | undefined): string {
  const facts = listed && 'job' in listed ? approvalTerms(listed.job, listed.obstacles) : [];
  return facts.map(({ label, text }) => `${label}: ${text}`).join('\n');
}

function withChange(row: Row, { startedAt, endedAt = Infinity }: Run, { changes }: JobItem): Row {
  const change = changes?.find(({ at }) => at >= startedAt && at <= endedAt);
  if (!change) return row;
  const label = countText(change.files.length);
  const files: Row = {
    id: change.id,
    label,
    icon: 'diff-multiple',
    tags: ['change'],
    click: 'desks.changes.review',
    data: { change: change.id },
  };
  return { ...row, description: [row.description, label].join(' · '), children: [files] };
}

function runRow({ id, state, startedAt, costUsd, reason, answerFile }: Run): Row {
  const cost = state === 'running' ? undefined : formatUsd(costUsd);
  return {
    id,
    label: new Date(startedAt).toLocaleString(env.language, {
      dateStyle: 'short',
      timeStyle: 'short',
    }),
    description: [describeRunState(state), cost, reason].filter(Boolean).join(' · '),
    tooltip: reason,
    ...looks[state],
    click: answerFile === undefined ? undefined : { file: answerFile },
  };
}
