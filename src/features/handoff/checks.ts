import { t } from '@vscode/l10n';
import { linesOf, outlineOf, type Block } from './blocks';
import type { Composition, Plan } from './compose';
import { findImports } from '../../core/team/imports';
import { binding, type Part, type Reading } from './roles';

const amounts = { archive: 0, shorten: 1, keep: 2 };

/** The line, counted from 1, at which an unresolved merge conflict starts. */
export function conflictLine(text: string): number | undefined {
  const start = /^\uFEFF?<{7}(?: .*)?$/m.exec(text);
  if (!start || !/^>{7}(?: .*)?$/m.test(text.slice(start.index))) return undefined;
  return linesOf(text.slice(0, start.index)).length + 1;
}

/** Why a plan may not be applied, whoever made it; `undefined` if it keeps every guarantee. */
export function faultOf(reading: Reading, plan: Plan, result: Composition): string | undefined {
  for (const part of reading.parts) {
    const fault = faultInPart(part, plan);
    if (fault) return t('Line {0}: {1}', part.block.line + 1, fault);
  }
  return brokenStructure(result) ?? lostLine(reading, result);
}

export function takesSummary({ kind, children }: Block): boolean {
  return (
    kind === 'item' || (children.length === 0 && !['heading', 'table-head', 'row'].includes(kind))
  );
}

function faultInPart({ block, role, floor }: Part, plan: Plan): string | undefined {
  const fate = plan.fates[block.id] ?? 'keep';
  const summary = fate === 'shorten' ? plan.summaries[block.id] : undefined;
  const isBelowFloor = amounts[fate] < amounts[floor];
  if (binding.has(role) && floor !== 'archive' && (isBelowFloor || summary !== undefined)) {
    return t('A prohibition, open item or pinned block must stay word for word.');
  }
  if (fate === 'archive' && isBelowFloor) return t('This must keep at least a line.');
  if (summary === undefined) return undefined;
  if (!takesSummary(block)) return t('A heading, lead-in or table row cannot be summarized.');
  const isPlain =
    /^[^\r\n]*\S[^\r\n]*$/.test(summary) &&
    !summary.includes('<!--') &&
    findImports(summary).length === 0;
  return isPlain && summary.length < block.plain.length
    ? undefined
    : t('A summary must be one plain line, shorter than its block.');
}

/** Reads the result again: each block must still be there, as the kind of block that it was. */
function brokenStructure({ text, pieces }: Composition): string | undefined {
  const isSpacer = (block: { text: string }): boolean => block.text === '<!-- -->';
  const found = outlineOf(text).blocks.filter((block) => !isSpacer(block));
  const broken = pieces
    .filter((piece) => !isSpacer(piece))
    .find((piece, at) => piece.text !== found[at]?.text || piece.kind !== found[at].kind);
  if (!broken) return undefined;
  return t(
    'Line {0}: {1}',
    (broken.from?.line ?? 0) + 1,
    t('The Markdown here would change its structure.'),
  );
}

function lostLine({ text }: Reading, result: Composition): string | undefined {
  const bare = (whole: string): string[] => linesOf(whole).map((line) => line.trim());
  const kept = new Set(['', ...bare(result.text), ...bare(result.leaving)]);
  const lost = bare(text).findIndex((line) => !kept.has(line));
  return lost < 0 ? undefined : t('Line {0}: {1}', lost + 1, t('It would be lost.'));
}
