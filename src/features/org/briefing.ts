import type { BriefingPart } from '../../core/agent/spec';
import type { Desk, Team } from '../../core/team/team';
import { leadOf } from './chart';

/** Where a desk stands in the org. A desk with no place in one is told nothing. */
export function orgBriefing(team: Team, desk: Desk): BriefingPart[] {
  const lead = leadOf(team, desk);
  const reports = team.desks
    .filter((other) => leadOf(team, other) === desk)
    .map(({ name }) => name);
  const lines = [
    desk.project &&
      `You work in the project "${desk.project}". A plain name means its own desk first.`,
    desk.desk.role === 'shared' &&
      'You serve the whole team. Each asker has a conversation of its own with you.',
    lead && `You report to ${lead.name}.`,
    reports.length > 0 && `These report to you: ${reports.join(', ')}.`,
    reports.length > 1 && 'To put one request to several of them, call `ask_many` once.',
  ].filter(Boolean);
  return lines.length > 0 ? [{ title: 'Your place', text: lines.join(' ') }] : [];
}
