import { useLayoutEffect, useMemo, useState, type Dispatch, type StateUpdater } from 'preact/hooks';

/** The value as it was drawn, how to set it, and how to read what it is by now. */
export type Shared<Value> = [Value, Dispatch<StateUpdater<Value>>, () => Value];

const values = new Map<string, unknown>();
const changes = new EventTarget();

/**
 * Like `useState`, but the page has one value for `key`. So what a closed pane still sets, as when a
 * file arrives, reaches the pane that is opened next. `keep` hears of each value as it is set.
 */
export function useShared<Value>(
  key: string,
  initial: Value,
  keep?: (value: Value) => void,
): Shared<Value> {
  const first = useMemo(() => initial, [key]);
  const [, setDrawn] = useState(first);
  const read = (): Value => (values.has(key) ? (values.get(key) as Value) : first);
  useLayoutEffect(() => {
    const draw = (): void => setDrawn(read);
    draw();
    changes.addEventListener(key, draw);
    return () => changes.removeEventListener(key, draw);
  }, [key]);
  const set = (next: StateUpdater<Value>): void => {
    values.set(key, next instanceof Function ? next(read()) : next);
    keep?.(read());
    changes.dispatchEvent(new Event(key));
  };
  return [read(), set, read];
}
