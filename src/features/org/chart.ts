import { chiefOf, findDesk } from '../../core/team/names';
import type { Desk, Team } from '../../core/team/team';

export interface Seat {
  desk: Desk;
  reports: Seat[];
}

export interface Chart {
  /** The chief, or without one every desk that reports to nobody. */
  top: Seat[];
  /** Desks that serve everyone, and so stand beside the chart. */
  shared: Seat[];
}

/** The desk that `desk.reportsTo` names, if it names one. */
export function leadOf(team: Team, desk: Desk): Desk | undefined {
  const { reportsTo } = desk.desk;
  return reportsTo === undefined ? undefined : findDesk(team, reportsTo, desk.name);
}

/** Each ring of desks that report to one another. */
export function findCycles(team: Team): Desk[][] {
  const seen = new Set<Desk>();
  return team.desks.flatMap((start) => {
    const chain: Desk[] = [];
    let at: Desk | undefined = start;
    for (; at && !seen.has(at); at = leadOf(team, at)) {
      seen.add(at);
      chain.push(at);
    }
    return at && chain.includes(at) ? [chain.slice(chain.indexOf(at))] : [];
  });
}

/** Every desk once. One whose lead is missing, unknown or in a cycle stands under the chief. */
export function orgChart(team: Team): Chart {
  const chief = chiefOf(team);
  const inCycle = new Set(findCycles(team).flat());
  const seats = new Map(team.desks.map((desk): [Desk, Seat] => [desk, { desk, reports: [] }]));
  const chart: Chart = { top: [], shared: [] };
  for (const [desk, seat] of seats) {
    const lead = inCycle.has(desk) ? undefined : leadOf(team, desk);
    const above = lead ?? chief;
    if (desk === chief) chart.top.push(seat);
    else if (!lead && desk.desk.role === 'shared') chart.shared.push(seat);
    else ((above && seats.get(above)?.reports) ?? chart.top).push(seat);
  }
  return chart;
}

/** The longest line of reports, from the top down. */
export function longestLine({ top }: Chart): Desk[] {
  const leads = new Map<Seat, Seat>();
  const byDepth = [...top];
  for (const seat of byDepth) {
    for (const report of seat.reports) {
      leads.set(report, seat);
      byDepth.push(report);
    }
  }
  const line: Desk[] = [];
  for (let seat = byDepth.at(-1); seat; seat = leads.get(seat)) line.push(seat.desk);
  return line.reverse();
}
