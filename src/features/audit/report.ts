import { t } from '@vscode/l10n';
import { ownToolPrefix } from '../../agents';
import { dayOf } from '../../base/day';
import { roleLabels } from '../../core/team/role-labels';
import { inactiveDays, type Audit, type DeskAudit } from './audit';

const maxNamed = 15;

/** An audit in Markdown that also reads well as plain text. */
export function auditReport({ at, days, desks }: Audit): string {
  const findings = desks.flatMap((desk) =>
    findingsOf(desk).map((text) => `- ${code(desk.name)}: ${text}`),
  );
  return [
    `# ${t('Team audit')}`,
    t('The {0} days up to {1}, from the records of the office alone.', days, dayOf(at)),
    `## ${t('Worth a look')}`,
    findings.join('\n') || t('Nothing stands out.'),
    ...desks
      .filter(hasRecords)
      .flatMap((desk) => [
        `## ${code(desk.name)}${desk.role ? ` (${roleLabels()[desk.role]})` : ''}`,
        detailsOf(desk).join('\n'),
      ]),
  ].join('\n\n');
}

function hasRecords({ lastActiveAt, unverifiedDones }: DeskAudit): boolean {
  return lastActiveAt !== undefined || unverifiedDones.length > 0;
}

function findingsOf(desk: DeskAudit): string[] {
  const { lastActiveAt, isInactive, writesOutside, counts, unverifiedDones } = desk;
  return [
    lastActiveAt === undefined && t('no activity on record'),
    lastActiveAt !== undefined && isInactive && t('no activity for {0} days or more', inactiveDays),
    writesOutside.length > 0 && t('files changed outside its paths: {0}', writesOutside.length),
    counts.refused > 0 && t('calls refused: {0}', counts.refused),
    counts.denied > 0 && t('requests denied: {0}', counts.denied),
    unverifiedDones.length > 0 && t('tickets done but unverified: {0}', unverifiedDones.length),
  ].filter((text) => text !== false);
}

function detailsOf(desk: DeskAudit): string[] {
  const { lastActiveAt, toolsUsed, toolsNeverUsed, counts } = desk;
  const filesThatWere = (wanted: string): string[] =>
    desk.files
      .filter(({ change }) => change === wanted)
      .map(({ path, uncertain }) => (uncertain ? `${code(path)} (${t('uncertain')})` : code(path)));
  const rows: [label: string, items: string[]][] = [
    [t('Last active'), lastActiveAt === undefined ? [] : [dayOf(lastActiveAt)]],
    [
      t('Tools used'),
      toolsUsed.map(({ tool, calls }) => `${code(tool.replace(ownToolPrefix, ''))} ×${calls}`),
    ],
    [
      t('Tools never used'),
      toolsNeverUsed?.map(code) ?? [t('all others; its definition gives it every tool')],
    ],
    [t('Files added'), filesThatWere('added')],
    [t('Files edited'), filesThatWere('edited')],
    [t('Files removed'), filesThatWere('removed')],
    [t('Changed outside its paths'), desk.writesOutside.map(code)],
    [t('Changed, and shared with another desk'), desk.sharedWrites.map(code)],
    [t('Done but unverified'), desk.unverifiedDones.map(({ id, title }) => code(`${id} ${title}`))],
    [
      t('Requests'),
      [t('{0} approved, {1} denied, {2} refused', counts.approved, counts.denied, counts.refused)],
    ],
  ];
  return [
    ...rows
      .filter(([, items]) => items.length > 0)
      .map(([label, items]) => `- ${label}: ${listed(items)}`),
    ...desk.latest.map(
      (record) => `  - ${dayOf(record.at)} ${code(record.action)}: ${outcomeOf(record)}`,
    ),
  ];
}

function outcomeOf(record: DeskAudit['latest'][number]): string {
  if (record.type === 'refused') {
    const owners = record.owners?.map(code).join(', ');
    if (owners) return t('refused, since it belongs to {0}', owners);
    return record.why === 'error'
      ? t('refused, since it could not be checked')
      : t('refused, since only the user may do that');
  }
  const isApproved = record.type === 'approved';
  const outcomes = {
    user: isApproved ? t('approved by the user') : t('denied by the user'),
    gatekeeper: isApproved ? t('approved by the gatekeeper') : t('denied by the gatekeeper'),
    standing: t('allowed by a standing approval'),
    rule: t('denied by a permission rule'),
    nobody: t('withdrawn unanswered'),
  };
  return outcomes[record.by] + (record.reason ? `, ${code(record.reason)}` : '');
}

function listed(items: string[]): string {
  const named = items.slice(0, maxNamed).join(', ');
  return items.length > maxNamed ? t('{0} and {1} more', named, items.length - maxNamed) : named;
}

/** Text from a desk or a file, in a code span so that it stays text. */
function code(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const shown = line.length > 160 ? `${line.slice(0, 160)}…` : line;
  const longestRun = Math.max(0, ...(shown.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${shown} ${fence}` : fence + (shown || ' ') + fence;
}
