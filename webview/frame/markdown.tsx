import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { markdownHtml } from './markdown-html';

export function Markdown({ text }: { text: string }): VNode {
  const html = useMemo(() => markdownHtml(text), [text]);
  return <div class="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
