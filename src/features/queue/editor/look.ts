import type { Row } from '../ticket';

interface Appearance {
  icon: string;
  color?: string;
}

const looks = new Map<string, Appearance>([
  ['open', { icon: 'issues' }],
  ['doing', { icon: 'play-circle', color: 'charts.blue' }],
  ['blocked', { icon: 'circle-slash', color: 'problemsWarningIcon.foreground' }],
  ['review', { icon: 'eye', color: 'charts.purple' }],
  ['done', { icon: 'pass', color: 'testing.iconPassed' }],
  ['dropped', { icon: 'close' }],
  ['broken', { icon: 'error', color: 'problemsErrorIcon.foreground' }],
]);

/** A status's icon, alike in the tree and on the board. */
export function lookOfTicket({ status, block }: Pick<Row, 'status' | 'block'>): Appearance {
  if (block?.isPause) return { icon: 'debug-pause' };
  if (block?.waitsItsTurn) return { icon: 'watch' };
  return looks.get(block ? 'blocked' : status) ?? { icon: 'issue-draft' };
}
