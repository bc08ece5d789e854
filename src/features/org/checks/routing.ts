import { t } from '@vscode/l10n';
import type { Desk } from '../../../core/team/team';
import { Rivalry } from '../routing/overlap';
import { valueSpan } from './fields';
import { finding, type Finding, type Source } from './finding';

export function routingFindings(desks: Desk[], sourceOf: (desk: Desk) => Source): Finding[] {
  const rivalry = new Rivalry(desks);
  const atDescription = (rule: Finding['rule'], desk: Desk, message: string): Finding => {
    const source = sourceOf(desk);
    return finding(rule, source, valueSpan(source.text, 'description'), message);
  };
  const vague = t(
    'This names no words that the desk is called by, so work will not find it. End it with "Send work about … to this desk."',
  );
  return [
    ...rivalry.vague().map((desk) => atDescription('vague-description', desk, vague)),
    ...rivalry
      .overlaps(canCompete)
      .map(({ desk, rival, words }) =>
        atDescription('routing-overlap', desk, overlapMessage(rival.name, words)),
      ),
  ];
}

/** What the checks would say of a desk if it had this description. */
export function lookAlikesOf(desks: Desk[], desk: Desk, description: string): string[] {
  const changed = { ...desk, description };
  return new Rivalry(desks.map((one) => (one === desk ? changed : one)))
    .overlaps(canCompete)
    .filter((overlap) => overlap.desk === changed)
    .map(({ rival, words }) => overlapMessage(rival.name, words));
}

function overlapMessage(rival: string, words: string[]): string {
  const some = words.slice(0, 8).join(', ');
  return t('It competes with "{0}" for the same requests. Both say: {1}.', rival, some);
}

/** An override is meant to resemble what it overrides, and a request says which project it is for. */
function canCompete(one: Desk, other: Desk): boolean {
  const inTwoProjects = one.project && other.project && one.project !== other.project;
  return one.ownName !== other.ownName && !inTwoProjects;
}
