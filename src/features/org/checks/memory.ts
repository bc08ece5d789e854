import { t } from '@vscode/l10n';
import { shownPath } from '../../../base/paths';
import type { Desk } from '../../../core/team/team';
import { deskValueSpan, valueSpan } from './fields';
import { finding, lineSpan, positionAt, type Finding, type Source, type Span } from './finding';

const maxClaudeMdLines = 200;
const maxMissingImports = 50;

/** An `@path` in a text, and where it leads. */
export interface ImportFact {
  written: string;
  start: number;
  end: number;
  file: string;
  status: 'found' | 'missing' | 'relocated' | 'ambiguous';
}

export interface HandoffFact {
  file: string;
  /** Absent until the file is made. */
  size?: { characters: number; budget: number; isOver: boolean; ageDays: number; isStale: boolean };
}

/** A handoff is made when it is first needed, so an `@` line may name it before that. */
export function missingImports(source: Source, imports: ImportFact[], handoff?: string): Finding[] {
  const unfound = imports.filter(({ status }) => status === 'missing' || status === 'ambiguous');
  return unfound.slice(0, maxMissingImports).flatMap(({ written, start, end, file, status }) => {
    const at = (message: string, more?: Pick<Finding, 'severity'>): Finding[] => [
      finding('missing-import', source, [start, end], message, more),
    ];
    if (status === 'ambiguous') {
      return at(t('{0} is not on this machine, and several files here may be meant.', written));
    }
    return file === handoff
      ? at(t('{0} does not exist yet. Desks makes it when it is needed.', written), {
          severity: 'info',
        })
      : at(t('{0} does not exist, so nothing is loaded from it.', written));
  });
}

export function handoffFindings(
  desk: Desk,
  source: Source,
  { file, size }: HandoffFact,
): Finding[] {
  if (!size?.isOver && !size?.isStale) return [];
  const name = shownPath(desk.cwd, file);
  const span = handoffSpan(desk, source, file);
  const oversize = t(
    'Its handoff {0} has {1} characters, over the budget of {2}. Distill it.',
    name,
    size.characters,
    size.budget,
  );
  const stale = t('Its handoff {0} has not changed for {1} days.', name, size.ageDays);
  return [
    ...(size.isOver ? [finding('handoff-oversize', source, span, oversize)] : []),
    ...(size.isStale ? [finding('handoff-stale', source, span, stale)] : []),
  ];
}

/** Where a definition names its handoff; if it does not, its name. */
export function handoffSpan(desk: Desk, { text }: Source, file: string): Span {
  if (desk.desk.handoff) return deskValueSpan(text, 'handoff', desk.desk.handoff);
  const name = shownPath(desk.cwd, file);
  const at = text.indexOf(name);
  return at < 0 ? valueSpan(text, 'name') : [at, at + name.length];
}

export function claudeMdLength(source: Source): Finding[] {
  const lines = positionAt(source.text, source.text.trimEnd().length).line;
  if (lines <= maxClaudeMdLines) return [];
  const message = t(
    'It has {0} lines, and every desk reads them all. Past {1}, rules get overlooked: move what only one desk needs into its definition.',
    lines,
    maxClaudeMdLines,
  );
  return [finding('claude-md-long', source, lineSpan(source.text, maxClaudeMdLines + 1), message)];
}
