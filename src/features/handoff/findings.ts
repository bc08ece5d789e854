import { t } from '@vscode/l10n';
import { shownPath } from '../../base/paths';
import { endOf, isUnclosed } from './blocks';
import { conflictLine } from './checks';
import { importsOf, type Import } from '../../core/team/imports';
import type { Reading } from './roles';
import { wordsOf } from './shorten';
import { countCharacters } from './size';

/** Something to point out in a handoff. `start` and `end` are offsets. */
export interface Finding {
  rule:
    'over-budget' | 'conflict' | 'unclosed-fence' | 'buried-prohibition' | 'repeated' | 'import';
  severity: 'error' | 'warning' | 'info';
  message: string;
  start: number;
  end: number;
  /** For an `@` line, the paths that it could have instead. */
  paths?: string[];
}

const maxFindings = 200;

export function findingsIn(
  folder: string,
  file: string,
  reading: Reading,
  budget: number,
): Finding[] {
  const { text, parts } = reading;
  const lineFrom = (start: number): Pick<Finding, 'start' | 'end'> => ({
    start,
    end: start + text.slice(start, start + 500).search(/[\r\n]|$/),
  });
  if (conflictLine(text) !== undefined) {
    const message = t(
      'This merge conflict is unresolved. The desk reads both sides, and cannot update the file.',
    );
    return [{ rule: 'conflict', severity: 'error', message, ...lineFrom(text.search(/^<{7}/m)) }];
  }

  const findings = importsOf(folder, file, text).flatMap((one) => importFinding(folder, one) ?? []);
  const size = countCharacters(text);
  if (size > budget) {
    const message = t(
      'This handoff has {0} characters, and its budget is {1}.',
      size.toLocaleString(),
      budget.toLocaleString(),
    );
    findings.push({
      rule: 'over-budget',
      severity: 'warning',
      message,
      ...lineFrom(reading.lead.length),
    });
  }
  const seen = new Set<string>();
  for (const { block, role, setting } of parts) {
    const place = { start: block.start, end: endOf(block) };
    if (isUnclosed(block)) {
      const message = t('This code fence is never closed, so the rest of the file counts as code.');
      findings.push({
        rule: 'unclosed-fence',
        severity: 'warning',
        message,
        ...lineFrom(block.start),
      });
    }
    if (
      block.kind !== 'item' ||
      block.children.length > 0 ||
      (role !== 'prohibition' && role !== 'open')
    )
      continue;
    const words = `${block.level > 0 || role === 'open' ? block.parent?.id : ''}:${wordsOf(block)}`;
    if (seen.has(words)) {
      findings.push({
        rule: 'repeated',
        severity: 'info',
        message: t('This is already said above.'),
        ...place,
      });
    } else if (role === 'prohibition' && (setting === 'log' || setting === 'finished')) {
      const message = t('This prohibition is buried among finished work.');
      findings.push({ rule: 'buried-prohibition', severity: 'info', message, ...place });
    }
    seen.add(words);
  }
  return findings.slice(0, maxFindings);
}

function importFinding(folder: string, one: Import): Finding | undefined {
  const base = { rule: 'import', start: one.start, end: one.end } as const;
  if (one.status === 'missing') {
    return { ...base, severity: 'warning', message: t('{0} does not exist.', one.written) };
  }
  if (one.status === 'found') return undefined;
  const files = one.status === 'ambiguous' ? one.candidates : [one.file];
  return {
    ...base,
    severity: files.length > 1 ? 'warning' : 'info',
    message: t('This is a path on another machine.'),
    paths: files.map((file) => shownPath(folder, file)),
  };
}
