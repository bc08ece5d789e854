import { withFrontMatter } from '../../base/front-matter';
import { mebibyte, readText } from '../../base/text';
import type { Layout } from './layout';

/* What it takes to share a board with Backlog.md. */

export interface BacklogConfig {
  /** Backlog.md sees no file whose name starts otherwise. */
  idPrefix: string;
  firstStatus: string;
}

/** The settings of the board in `layout`, if Backlog.md keeps it. */
export function backlogConfig(layout: Layout): BacklogConfig | undefined {
  const board = layout.root.replace(/\/tasks$/, '');
  const read = (file: string): string | undefined => readText(layout.absolute(file), mebibyte);
  const config = read(`${board}/config.yml`) ?? read('backlog.config.yml');
  if (config === undefined || !layout.subfolders(board).includes('tasks')) return undefined;
  const prefix = /^task_prefix: *["']?([a-z]+)/im.exec(config)?.[1] ?? 'task';
  const firstStatus = /^default_status: *["']?([^"'\r\n]+)/m.exec(config)?.[1] ?? 'To Do';
  return { idPrefix: `${prefix.toLowerCase()}-`, firstStatus };
}

/** Without these, Backlog.md takes the log for part of the description, and replaces both. */
export const descriptionMarkers = [
  '<!-- SECTION:DESCRIPTION:BEGIN -->',
  '<!-- SECTION:DESCRIPTION:END -->',
] as const;

export function backlogPage(
  { by, created, ...heading }: Record<string, string | undefined>,
  text: string,
): string {
  const [begin, end] = descriptionMarkers;
  return withFrontMatter(
    { ...heading, assignee: [], reporter: by, created_date: created, dependencies: [] },
    `\n## Description\n\n${begin}\n${text && `${text}\n`}${end}\n`,
  );
}

/** Backlog.md writes the time in UTC, and does not say so. */
export function backlogTime(value: unknown): number | undefined {
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\d \d\d:\d\d$/.test(value)) return undefined;
  return Date.parse(`${value.replace(' ', 'T')}Z`) || undefined;
}
