import { t } from '@vscode/l10n';
import { allowedSubagents, hasTool } from '../../../agents/claude/tools';
import { nearMatch } from '../../../core/team/names';
import type { Desk, Team } from '../../../core/team/team';
import { findCycles, leadOf } from '../chart';
import { yamlText } from '../yaml-text';
import { deskValueSpan, valueSpan } from './fields';
import { finding, replacing, type Finding, type Fix, type Source, type Span } from './finding';
import { grantingTool } from './tools';

type SourceOf = (desk: Desk) => Source;

export function orgFindings(team: Team, sourceOf: SourceOf): Finding[] {
  return [unknownLeads, cycles, helplessLeads, secondHolders].flatMap((check) =>
    check(team, sourceOf),
  );
}

export function reportsToSpan(desk: Desk, { text }: Source): Span {
  return deskValueSpan(text, 'reportsTo', desk.desk.reportsTo ?? '');
}

function unknownLeads(team: Team, sourceOf: SourceOf): Finding[] {
  const names = team.desks.map(({ name }) => name);
  const guesses = new Map<string, string | undefined>();
  return team.desks.flatMap((desk) => {
    const { reportsTo } = desk.desk;
    if (reportsTo === undefined || leadOf(team, desk)) return [];
    if (!guesses.has(reportsTo) && guesses.size < 50) {
      guesses.set(reportsTo, nearMatch(reportsTo, names));
    }
    const guess = guesses.get(reportsTo);
    const meant = guess === desk.name ? undefined : guess;
    const message = meant
      ? t('There is no desk "{0}". Did you mean "{1}"?', reportsTo, meant)
      : t('There is no desk "{0}" to report to.', reportsTo);
    const source = sourceOf(desk);
    const span = reportsToSpan(desk, source);
    const fix = (): Fix | undefined =>
      meant && yamlText(meant) === meant && source.text.slice(...span) === reportsTo
        ? replacing(source, span, meant, t('Change to "{0}"', meant))
        : undefined;
    return [finding('org', source, span, message, { fix })];
  });
}

function cycles(team: Team, sourceOf: SourceOf): Finding[] {
  return findCycles(team).flatMap((ring) => {
    const names = [...ring, ...ring.slice(0, 1)].slice(0, 10).map(({ name }) => name);
    const message = t('These desks report in a circle: {0}.', names.join(' → '));
    return ring.map((desk) => {
      const source = sourceOf(desk);
      return finding('org', source, reportsToSpan(desk, source), message);
    });
  });
}

function helplessLeads(team: Team, sourceOf: SourceOf): Finding[] {
  const leads = new Map<Desk, Desk[]>();
  for (const desk of team.desks) {
    if (desk.desk.role === 'lead' && !leads.has(desk)) leads.set(desk, []);
    const lead = leadOf(team, desk);
    if (lead && !leads.get(lead)?.push(desk)) leads.set(lead, [desk]);
  }
  return [...leads].flatMap(([lead, reports]) => {
    if (hasTool(lead, 'SendMessage')) return [];
    const source = sourceOf(lead);
    const atTools = (message: string, fix?: Finding['fix']): Finding[] => [
      finding('org', source, valueSpan(source.text, 'tools'), message, {
        severity: 'warning',
        fix,
      }),
    ];
    if (!hasTool(lead, 'Agent')) {
      const message = t(
        'This lead has neither the Agent nor the SendMessage tool. As a desk it uses "ask"; in plain Claude Code it cannot delegate.',
      );
      return atTools(message, () => grantingTool(lead, source, 'Agent'));
    }
    const allowed = allowedSubagents(lead);
    const barred = reports
      .map(({ ownName }) => ownName)
      .filter((name) => allowed?.includes(name) === false);
    if (barred.length === 0) return [];
    return atTools(
      t('Its Agent(…) list leaves out desks that report to it: {0}.', barred.join(', ')),
    );
  });
}

/** A team has one chief and one gatekeeper. */
function secondHolders(team: Team, sourceOf: SourceOf): Finding[] {
  return (['chief', 'gatekeeper'] as const).flatMap((role) => {
    const holders = team.desks.filter(({ desk }) => desk.role === role);
    return holders.flatMap((desk) => {
      const other = holders.find((holder) => holder !== desk);
      if (!other) return [];
      const source = sourceOf(desk);
      const message = t('"{0}" also has the role {1}, and a team has only one.', other.name, role);
      const span = deskValueSpan(source.text, 'role', role);
      return [finding('org', source, span, message, { severity: 'warning' })];
    });
  });
}
