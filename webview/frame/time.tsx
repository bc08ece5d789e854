import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { relativeTime } from '../../src/editor/relative-time';
import { dateAndTime, language } from './format';

/** Such as "5 min. ago", kept current, with the exact time on hover. */
export function RelativeTime({ at }: { at: number }): VNode {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time class="muted" title={dateAndTime(at)}>
      {relativeTime(at, language)}
    </time>
  );
}
