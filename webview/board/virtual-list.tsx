import {
  defaultRangeExtractor,
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualizerOptions,
} from '@tanstack/virtual-core';
import type { VNode } from 'preact';
import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Row } from '../../src/features/queue/ticket';

interface VirtualListProps {
  rows: readonly Row[];
  /** The index of a row that is drawn even out of view, so that it can hold the focus. */
  kept: number;
  /** The file of a row to scroll to. */
  shown: string | undefined;
  children: (row: Row, index: number) => VNode;
}

const typicalHeight = 72;

/** A scrolling list that draws only the rows in view. */
export function VirtualList({ rows, kept, shown, children }: VirtualListProps): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [, redraw] = useState({});
  const options: VirtualizerOptions<HTMLDivElement, HTMLLIElement> = {
    count: rows.length,
    overscan: 4,
    initialRect: { width: 0, height: innerHeight },
    getScrollElement: () => scroller.current,
    estimateSize: () => typicalHeight,
    // The library measures anew whenever one of these functions is another.
    getItemKey: useCallback((index: number) => rows[index]?.file ?? index, [rows]),
    rangeExtractor: useCallback<typeof defaultRangeExtractor>(
      (range) => [...new Set([...defaultRangeExtractor(range), kept])].sort((a, b) => a - b),
      [kept],
    ),
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: () => redraw({}),
  };
  const [list] = useState(() => new Virtualizer(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), []);
  useLayoutEffect(() => list._willUpdate());
  const hasShown = useRef(shown);
  useLayoutEffect(() => {
    if (shown === hasShown.current) return;
    hasShown.current = shown;
    const index = rows.findIndex(({ file }) => file === shown);
    if (index < 0) return;
    scroller.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    list.scrollToIndex(index);
  }, [shown]);

  return (
    <div ref={scroller} class="scroller">
      <ul style={{ height: `${list.getTotalSize()}px` }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          return (
            row && (
              <li
                key={row.file}
                ref={list.measureElement}
                data-index={index}
                aria-posinset={index + 1}
                aria-setsize={rows.length}
                style={{ top: `${start}px` }}
              >
                {children(row, index)}
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
