import { resolved } from '../../base/path-patterns';
import type { Team } from '../../core/team/team';
import { effects, type Effects } from './action';
import { approvalsStore, standingApproval, withEntries, type StandingApproval } from './approvals';
import { AuditLog, type AuditRecord } from './audit-log';
import { commandEffects } from './command';
import { OwnRules } from './rules/own';

/** An approval was stored, and then its decision was put on record. */
const recordedWithinMs = 5000;

/**
 * Release 0.1.0 stored a kind and a destination, which also covered worse actions. Each such approval
 * becomes one of the command that the audit shows was approved. Gives those that had to go.
 */
export async function narrowOldApprovals(team: Team): Promise<StandingApproval[]> {
  const store = approvalsStore(team.folder);
  const old = store.read().standing.filter(({ v }) => v === undefined);
  const records = [
    ...new AuditLog(team.folder).since(Math.min(Date.now(), ...old.map(({ at }) => at))),
  ];
  const successors = new Map(
    old.map((approval) => {
      const cwd = team.desks.find(({ name }) => name === approval.desk)?.cwd ?? team.folder;
      return [approval.id, narrowed(approval, approvedLine(approval, records), cwd)];
    }),
  );
  await store.update((approvals) => ({
    ...approvals,
    standing: withEntries(
      [],
      approvals.standing.flatMap((one) => successors.get(one.id) ?? one),
    ),
  }));
  return old.filter(({ id }) => successors.get(id)?.length === 0);
}

function approvedLine(approval: StandingApproval, records: AuditRecord[]): string | undefined {
  for (const record of records) {
    if (record.type !== 'approved' || record.by !== 'user' || record.desk !== approval.desk)
      continue;
    const delay = record.at - approval.at;
    if (delay >= 0 && delay <= recordedWithinMs && record.kinds.includes(approval.kind))
      return record.action;
  }
  return undefined;
}

function narrowed(
  old: StandingApproval,
  line: string | undefined,
  cwd: string,
): StandingApproval[] {
  const { desk, kind, destination, at } = old;
  const changed = (change: Partial<StandingApproval>): StandingApproval =>
    standingApproval({ desk, kind, destination, at, ...change });
  if (/^mcp__\S+ \S/.test(destination)) return [changed({ kind: 'tool' })];

  const { actions, fileEffects } = effectsOf(line, cwd);
  const ofKind = actions.filter((action) => action.kind === kind);
  const folder = / \(.*\)$/.exec(destination)?.[0];
  if (folder !== undefined && line !== undefined && kind !== 'custom') {
    const exact = ofKind.filter((one) => one.isExact && one.destination?.endsWith(folder));
    return exact.map((action) => changed({ destination: action.destination }));
  }
  if (kind === 'force-push') {
    // With several, it is not known which of them went to this address.
    return ofKind.length === 1 && ofKind[0]?.scope ? [changed({ scope: ofKind[0].scope })] : [];
  }
  if (kind === 'delete') {
    const there = fileEffects.filter(
      ({ path }) => path !== undefined && resolved(path) === destination,
    );
    return there.map(({ rule }) => changed({ scope: rule }));
  }
  return [{ ...old, v: 2 }];
}

function effectsOf(line: string | undefined, cwd: string): Effects {
  try {
    return commandEffects(line ?? '', { cwd, env: process.env, rules: new OwnRules() });
  } catch {
    // A line that cannot be read shows nothing that could be kept.
    return effects();
  }
}
