import { groupBy } from '../../base/groups';
import { headingOf, type Block } from './blocks';
import { keysOfDates, withYears } from './dates';
import { newestFirst } from './history';
import { endsInColon } from './labels';
import type { Part } from './roles';

/** One way to spend room: bringing blocks back, as a line each or in full. */
export interface Step {
  parts: Part[];
  fate: 'shorten' | 'keep';
  /** Steps of one run are taken in order. Once one does not fit, the rest are not tried. */
  run: unknown;
}

/** Whether a block is known to be past, and so may leave by rule. A log's newest entry is the present. */
export function isPast({ role, setting, age, block }: Part): boolean {
  // The prose around a prohibition, and a line between sections, are what their surroundings are.
  const own = role === 'prohibition' || block.kind === 'rule' ? setting : role;
  return own === 'log' ? age > 0 : own === 'finished' || own === 'shipped';
}

/** Whole log entries and a line for each piece of finished work, newest first; then that work's detail. */
export function stepsIntoPast(parts: readonly Part[]): Step[] {
  const isLogged = ({ setting }: Part): boolean => setting === 'log';
  const entries = [...groupBy(parts.filter(isLogged), ({ age }) => age)].map(([age, entry]) => ({
    age,
    step: { parts: entry, fate: 'keep', run: 'log' } satisfies Step,
  }));
  const finished = parts.filter((part) => !isLogged(part) && isContent(part.block));
  const works = [...groupBy(finished, ({ block }) => headingOf(block))]
    .flatMap(([run, list]) => worksIn(list).map((work, age) => ({ age: age / 2, work, run })))
    .sort((a, b) => a.age - b.age);
  const lines = works.flatMap(({ age, work: [first], run }) =>
    first && first.block.kind !== 'code'
      ? {
          age,
          step: { parts: [first], fate: first.short ? 'shorten' : 'keep', run } satisfies Step,
        }
      : [],
  );
  return [
    ...[...entries, ...lines].sort((a, b) => a.age - b.age).map(({ step }) => step),
    ...works.map(({ work }): Step => ({ parts: work, fate: 'keep', run: 'detail' })),
  ];
}

/** Headings, lead-ins and table heads come back with what hangs on them, and not for themselves. */
export function isContent({ kind, children, plain: text }: Block): boolean {
  if (kind === 'heading' || kind === 'rule') return false;
  if (children.length === 0) return true;
  return kind !== 'table-head' && (text.length > 100 || (kind === 'item' && !endsInColon(text)));
}

/** Each item of a list with those nested in it, newest first. */
function worksIn(list: readonly Part[]): Part[][] {
  const works: Part[][] = [];
  for (const part of list) {
    const last = works.at(-1);
    if (last && part.block.level > (last[0]?.block.level ?? 0)) last.push(part);
    else works.push([part]);
  }
  const dates = keysOfDates(works.map(([first]) => first?.block.plain.slice(0, 160) ?? ''));
  // An item with no date is of the same day as the one before it.
  let key = 0;
  const dated = works.map((work, at) => ({ key: (key = (dates[at] ?? 0) || key), work }));
  return newestFirst(withYears(dated)).map(({ work }) => work);
}
