import path from 'node:path';
import { t } from '@vscode/l10n';
import { shownPath } from '../../../base/paths';
import { caseless } from '../../../base/unicode';
import type { Desk } from '../../../core/team/team';
import { deskValueSpan } from './fields';
import { finding, type Finding, type Source } from './finding';
import { handoffSpan } from './memory';

/** A place that a desk writes: one of its `writes`, or its handoff. */
interface Claim {
  desk: Desk;
  /** As the definition has it. A handoff has its absolute path. */
  written: string;
  isHandoff: boolean;
  /** From the team's folder. */
  pattern: string;
  /** What every path that it matches begins with. */
  prefix: string;
}

/** Keeps the check linear where many patterns open with a wildcard. */
const maxComparisons = 64;

export function writeOverlaps(
  folder: string,
  handoffs: Map<Desk, string | undefined>,
  intersect: (one: string, other: string) => boolean,
  sourceOf: (desk: Desk) => Source,
): Finding[] {
  const claims = [...handoffs]
    .flatMap(([desk, handoff]) => claimsOf(folder, desk, handoff))
    .sort((a, b) => (a.prefix < b.prefix ? -1 : Number(a.prefix > b.prefix)));

  // In sorted order, the claims that could contain this one are those still on the stack.
  const enclosing: Claim[] = [];
  const rivals = new Map<Claim, Claim>();
  for (const claim of claims) {
    while (!claim.prefix.startsWith(enclosing.at(-1)?.prefix ?? '')) enclosing.pop();
    for (const other of enclosing.slice(-maxComparisons)) {
      if (other.desk === claim.desk || (rivals.has(claim) && rivals.has(other))) continue;
      if (!intersect(claim.pattern, other.pattern)) continue;
      if (!rivals.has(claim)) rivals.set(claim, other);
      if (!rivals.has(other)) rivals.set(other, claim);
    }
    enclosing.push(claim);
  }

  return [...rivals].map(([{ desk, written, isHandoff, pattern }, rival]) => {
    const source = sourceOf(desk);
    const span = isHandoff
      ? handoffSpan(desk, source, written)
      : deskValueSpan(source.text, 'writes', written);
    const message = rival.isHandoff
      ? t('{0} overlaps the handoff of "{1}", {2}.', pattern, rival.desk.name, rival.pattern)
      : t('{0} overlaps what "{1}" writes, {2}.', pattern, rival.desk.name, rival.pattern);
    return finding('write-overlap', source, span, message);
  });
}

function claimsOf(folder: string, desk: Desk, handoff: string | undefined): Claim[] {
  const claim = (written: string, isHandoff: boolean): Claim => {
    const absolute = isHandoff
      ? written
      : path.resolve(desk.cwd, written.trim().replaceAll('\\', '/'));
    const pattern = absolute.startsWith(folder + path.sep)
      ? absolute.slice(folder.length + 1).replaceAll(path.sep, '/')
      : shownPath(folder, absolute) || '**';
    const prefix = caseless(pattern.replace(/[*?[{].*/s, ''));
    return { desk, written, isHandoff, pattern, prefix };
  };
  return [
    ...(desk.desk.writes ?? []).map((written) => claim(written, false)),
    ...(handoff === undefined ? [] : [claim(handoff, true)]),
  ];
}
