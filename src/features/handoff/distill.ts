import path from 'node:path';
import { t } from '@vscode/l10n';
import { dayOf } from '../../base/day';
import { InputError, Refusal } from '../../base/errors';
import { groupBy } from '../../base/groups';
import { editText } from '../../base/text';
import { addToArchive, archiveOf, takeFromArchive } from './archive';
import { conflictLine, faultOf } from './checks';
import { compose, type Composition, type IndexSpec, type Plan } from './compose';
import { keepAll, planByRule, sizeOfLeast } from './plan';
import { readingOf, type Reading } from './roles';
import { countCharacters, paddingOf, readHandoff } from './size';
import { remember, withHistory, type Change } from './undo';

/** A handoff as it was when someone looked at it, and where its archive would be. */
export interface Draft {
  file: string;
  reading: Reading;
  archive: string;
  index: IndexSpec;
}

export interface Distillation extends Change {
  budget: number;
  /** The size of what must stay. */
  least: number;
  /** Spaces at line ends in the result, if they may crowd other text out. */
  padding: number;
}

/** A plan, and the text that it was made for. */
export interface Previewed {
  text: string;
  plan: Plan;
}

export function draftOf(file: string, budget: number, text = readHandoff(file)): Draft {
  if (text === undefined) throw new InputError(t('{0} does not exist.', file));
  const line = conflictLine(text);
  if (line !== undefined) {
    throw new InputError(t('{0} has a merge conflict at line {1}. Resolve it first.', file, line));
  }
  const archive = archiveOf(file, dayOf(Date.now()));
  const index = { archiveName: path.basename(archive).normalize(), budget };
  return { file, reading: readingOf(text), archive, index };
}

/** The result of a plan that keeps every guarantee. Any other plan is refused. */
export function resultOf({ file, reading, index }: Draft, plan: Plan): Composition {
  const result = compose(reading, plan, index);
  const fault = result.leaving ? faultOf(reading, plan, result) : undefined;
  if (fault) throw new Refusal(t('{0} was left as it is. {1}', path.basename(file), fault));
  return result.leaving ? result : { ...result, text: reading.text };
}

export function summaryOf({ reading, archive, index }: Draft, result: Composition): Distillation {
  const after = countCharacters(result.text);
  return {
    before: countCharacters(reading.text),
    after,
    archive: result.leaving ? archive : null,
    budget: index.budget,
    least: Math.min(after, sizeOfLeast(reading, index.archiveName)),
    padding: result.leaving ? paddingOf(result.text, index.budget) : 0,
  };
}

/** What distilling would leave. */
export function preview(
  file: string,
  budget: number,
  previewed?: Previewed,
): Distillation & { text: string } {
  const draft = draftOf(file, budget);
  const result = resultOf(draft, planFor(draft, previewed));
  return { ...summaryOf(draft, result), text: result.text };
}

/**
 * Distills the file as it is now: by the plan that was previewed, or else by rule. The archive is
 * written first, so a crash can leave a line in both places but never in neither.
 */
export function distill(
  file: string,
  budget: number,
  previewed?: Previewed,
): Promise<Distillation> {
  return withHistory(file, async () => {
    let summary: Distillation = {
      before: 0,
      after: 0,
      archive: null,
      budget,
      least: 0,
      padding: 0,
    };
    let attempt: { text: string; rollBack: () => void } | undefined;
    try {
      await editText(file, () => {
        attempt?.rollBack();
        attempt = undefined;
        const draft = draftOf(file, budget);
        const { reading, archive } = draft;
        const result = resultOf(draft, planFor(draft, previewed));
        summary = summaryOf(draft, result);
        if (!result.leaving) return reading.text;
        const entry = addToArchive(archive, result.leaving);
        const { text, origins } = result;
        attempt = { text, rollBack: () => takeFromArchive(archive, entry) };
        const forget = remember(file, {
          before: reading.text,
          after: text,
          origins,
          archive,
          entry,
        });
        attempt.rollBack = () => {
          forget();
          takeFromArchive(archive, entry);
        };
        return text;
      });
    } catch (error) {
      if (attempt && readHandoff(file) !== attempt.text) attempt.rollBack();
      throw error;
    }
    return summary;
  });
}

export function planFor({ reading, index }: Draft, previewed?: Previewed): Plan {
  if (!previewed) return planByRule(reading, index);
  const then = previewed.text === reading.text ? reading : readingOf(previewed.text);
  return carriedOver(previewed.plan, then, reading);
}

/** A plan for an earlier text, laid on the present one. A block that is new or has changed stays. */
function carriedOver(plan: Plan, then: Reading, now: Reading): Plan {
  if (then.text === now.text) return plan;
  const keyOf = ({ role, block }: Reading['parts'][number]): string =>
    `${role}\n${block.parent?.text}\n${block.text}`;
  const earlier = groupBy(then.parts.toReversed(), keyOf);
  const carried: Plan = { ...keepAll(now), sorting: plan.sorting && {} };
  for (const part of now.parts) {
    const id = earlier.get(keyOf(part))?.pop()?.block.id;
    if (id === undefined || part.floor !== then.parts[id]?.floor) continue;
    carried.fates[part.block.id] = plan.fates[id] ?? 'keep';
    const summary = plan.summaries[id];
    if (summary !== undefined) carried.summaries[part.block.id] = summary;
    const section = plan.sorting?.[id];
    if (section && carried.sorting) carried.sorting[part.block.id] = section;
  }
  return carried;
}
