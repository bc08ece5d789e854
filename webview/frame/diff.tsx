import './diff.css';
import { diffLines, diffWordsWithSpace } from 'diff';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Edit } from './edits';

/** Past this many differences, comparing would hold up the page, and the texts are shown whole. */
const limits = { maxEditLength: 500 };

/** What an edit takes out and puts in, line by line. */
export function Diff({ before, after }: Edit): VNode {
  const parts = useMemo(() => partsOf(before, after), [before, after]);
  return <div class="diff">{parts}</div>;
}

function partsOf(before: string, after: string): VNode[] {
  const whole = [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  const parts = diffLines(ended(before), ended(after), limits) ?? whole;
  return parts.map(({ value, added, removed }, index) => {
    if (!added && !removed) return <div key={index}>{linesOf(value)}</div>;
    const other = parts[index + (removed ? 1 : -1)];
    const isReplaced = other && (other.added || other.removed) && !value.trimEnd().includes('\n');
    const words = isReplaced ? diffWordsWithSpace(other.value, value, limits) : undefined;
    const Tag = added ? 'ins' : 'del';
    return (
      <Tag key={index}>
        {words ? (
          <div class="line">
            {words.map((word) => word.removed || (word.added ? <b>{word.value}</b> : word.value))}
          </div>
        ) : (
          linesOf(value)
        )}
      </Tag>
    );
  });
}

function linesOf(text: string): VNode[] {
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map((line, index) => (
      <div key={index} class="line">
        {line}
      </div>
    ));
}

/** So that a last line without its line break equals one with it. */
function ended(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\n]$/, '$&\n');
}
