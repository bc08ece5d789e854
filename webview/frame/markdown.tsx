import './markdown.css';
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { linkFiles } from './file-links';
import { markdownBlocks } from './markdown-html';

const copiedForMs = 1500;

/** Paths and links to the team's files open them. What the one group of `marked` matches is marked. */
export function Markdown({ text, marked }: { text: string; marked?: RegExp }): VNode {
  const ref = useRef<HTMLDivElement>(null);
  const drawn = useRef<string[]>([]);
  useLayoutEffect(() => {
    const blocks = markdownBlocks(text, marked);
    if (ref.current) redraw(ref.current, drawn.current, blocks);
    drawn.current = blocks;
  }, [text, marked?.source]);
  return (
    <div
      ref={ref}
      class={/\p{sc=Hangul}/u.test(text) ? 'markdown korean' : 'markdown'}
      onClick={({ target }) => void copyCode(target as Element)}
    />
  );
}

/** Leaves the blocks that are as before, so that text which streams is quick and can be selected. */
function redraw(root: HTMLElement, before: string[], blocks: string[]): void {
  let kept = 0;
  while (kept < blocks.length && blocks[kept] === before[kept]) kept++;
  while (root.children.length > kept) root.lastElementChild?.remove();
  const added = document.createElement('div');
  added.innerHTML = blocks.slice(kept).join('');
  const paths = added.querySelectorAll<HTMLElement>('[data-file]');
  root.append(...added.children);
  linkFiles(paths);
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
