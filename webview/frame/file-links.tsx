import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { FileMention } from '../../src/editor/pages/contract';
import { post, request } from './channel';

/*
 * Whatever may be a path has it in `data-file`, and becomes a link once the editor has found the
 * file. A relative path starts at the nearest `data-base`, or else at the workspace folder.
 */

/** So that a link does not blink while the text around it streams. */
const found = new Set<string>();
let unasked: HTMLElement[] = [];

/** `path` as a link, if it names a file of the team's. It may end with a line, as in `a.md:12`. */
export function FileLink(props: { path: string; children?: ComponentChildren }): VNode {
  const { path, children = path } = props;
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => linkFiles(ref.current ? [ref.current] : []), [path]);
  return (
    <span key={path} ref={ref} data-file={path}>
      {children}
    </span>
  );
}

export function linkFiles(elements: Iterable<HTMLElement>): void {
  for (const element of elements) {
    if (found.has(JSON.stringify(mentionIn(element)))) makeLink(element);
    else if (unasked.push(element) === 1) queueMicrotask(() => void askEditor());
  }
}

async function askEditor(): Promise<void> {
  const elements = unasked;
  unasked = [];
  const mentions = elements.map(mentionIn);
  const reply = await request((id) => ({ kind: 'findFiles', id, mentions }));
  const isFound = reply.ok ? (reply.value as boolean[]) : [];
  for (const [index, element] of elements.entries()) {
    if (!isFound[index]) continue;
    found.add(JSON.stringify(mentions[index]));
    makeLink(element);
  }
}

function makeLink(element: HTMLElement): void {
  element.role = 'link';
  element.tabIndex = 0;
}

function mentionIn(element: HTMLElement): FileMention {
  const base = element.closest<HTMLElement>('[data-base]')?.dataset.base;
  return { path: element.dataset.file ?? '', base };
}

function follow(event: Event): void {
  const link = (event.target as Element).closest<HTMLElement>('[data-file][role=link]');
  if (!link) return;
  // The link may lie in something else that a click or Enter works.
  event.preventDefault();
  event.stopPropagation();
  post({ kind: 'openFile', mention: mentionIn(link) });
}

document.addEventListener('click', follow, { capture: true });
document.addEventListener('keydown', (event) => event.key === 'Enter' && follow(event), {
  capture: true,
});
