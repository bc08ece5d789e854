import type { Finding, Fix, Source, Span } from './finding';
import { silencingForTeam, silencingInFile } from './silence';

export interface Offer {
  finding: Finding;
  fix: Fix;
  /** Whether it mends the fault, rather than silence the rule. */
  mends: boolean;
}

/**
 * The quick fixes for a selection in one file. Those of the narrowest finding under its start come
 * first. `config` is `desks.json`, unless that cannot be edited.
 */
export function offersAt(findings: readonly Finding[], [from, to]: Span, config?: Source): Offer[] {
  const isUnder = ({ span }: Finding): number => Number(span[0] <= from && from <= span[1]);
  const width = ({ span }: Finding): number => span[1] - span[0];
  const offers = findings
    .filter(({ span }) => span[0] <= to && from <= span[1])
    .map((finding) => ({ finding, mend: finding.fix?.() }))
    .sort(
      (a, b) =>
        isUnder(b.finding) - isUnder(a.finding) ||
        width(a.finding) - width(b.finding) ||
        Number(!a.mend) - Number(!b.mend),
    )
    .flatMap(({ finding, mend }) =>
      [mend, silencingInFile(finding), config && silencingForTeam(finding.rule, config)].flatMap(
        (fix) => (fix ? { finding, fix, mends: fix === mend } : []),
      ),
    );
  return offers.filter(
    ({ fix }, at) => offers.findIndex((other) => other.fix.title === fix.title) === at,
  );
}
