import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Markdown } from '../frame/markdown';
import { Link } from './parts';

const shownLength = 600;

/** A desk's words. Of a long text, the start and the end, where a warning is likeliest to be. */
export function Excerpt({ text }: { text: string }): VNode {
  const [isWhole, setWhole] = useState(false);
  if (isWhole || text.length <= 2 * shownLength) return <Markdown text={text} />;
  return (
    <div>
      <Markdown text={`${text.slice(0, shownLength).toWellFormed()}…`} />
      <Link onClick={() => setWhole(true)}>{t('Show all')}</Link>
      <Markdown text={`…${text.slice(-shownLength / 2).toWellFormed()}`} />
    </div>
  );
}
