import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { relativeTime } from '../../src/editor/relative-time';

/** Such as "5 min. ago", kept current, with the exact time on hover. */
export function RelativeTime({ at }: { at: number }): VNode {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  const { lang } = document.documentElement;
  return (
    <time class="muted" title={new Date(at).toLocaleString(lang)}>
      {relativeTime(at, lang)}
    </time>
  );
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;
}
