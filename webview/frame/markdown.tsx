import './markdown.css';
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { linkFiles } from './file-links';
import { markdownHtml } from './markdown-html';

const copiedForMs = 1500;

/** Paths and links to the team's files open them. What the one group of `marked` matches is marked. */
export function Markdown({ text, marked }: { text: string; marked?: RegExp }): VNode {
  const html = useMemo(() => markdownHtml(text, marked), [text, marked?.source]);
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => linkFiles(ref.current?.querySelectorAll<HTMLElement>('[data-file]') ?? []),
    [html],
  );
  return (
    <div
      ref={ref}
      class={/\p{sc=Hangul}/u.test(text) ? 'markdown korean' : 'markdown'}
      onClick={({ target }) => void copyCode(target as Element)}
      dangerouslySetInnerHTML={{ __html: html }}
    />
  );
}

async function copyCode(clicked: Element): Promise<void> {
  const button = clicked.closest<HTMLElement>('button.copy');
  if (!button) return;
  // A command that is pasted with its line break would run at once.
  const code = button.previousElementSibling?.textContent.replace(/\n$/, '') ?? '';
  await navigator.clipboard.writeText(code);
  const show = (icon: string, label: string): void => {
    button.className = `copy icon-button codicon codicon-${icon}`;
    button.title = button.ariaLabel = label;
  };
  show('check', t('Copied'));
  setTimeout(() => show('copy', t('Copy')), copiedForMs);
}
