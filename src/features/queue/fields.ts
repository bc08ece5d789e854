import { t } from '@vscode/l10n';
import { dayOf, type Day } from '../../base/day';
import { readFrontMatter, type FrontMatter } from '../../base/front-matter';
import { plainWidth } from '../../base/unicode';
import { lineAt } from '../../base/yaml';
import { fold } from './vocabulary';

/** The keys under which boards keep each field. The first is ours. */
const spellings = {
  id: ['id'],
  title: ['title', 'name', '제목', 'タイトル'],
  status: ['status', 'state', '상태', 'ステータス', '状態'],
  owner: ['owner', 'assignee', 'assignees', 'assigned_to', '담당', '담당자', '担当', '担当者'],
  priority: ['priority', '우선순위', '優先度'],
  blockedBy: ['blocked_by', 'dependencies', 'depends_on', '선행 작업', '先行タスク'],
  parent: ['parent', 'parent_task_id', '상위 작업', '親タスク'],
  due: ['due', 'due_date', 'deadline', '기한', '마감', '마감일', '期限', '期日', '締切'],
  order: ['order', 'ordinal'],
  paused: ['paused'],
  heldUntil: ['held_until'],
  summary: ['outcome'],
  doneWhen: ['done_when'],
  check: ['check'],
  checkSeconds: ['check_timeout'],
  labels: ['labels', 'tags'],
  blockedReason: ['blocked_reason'],
  waitingOn: ['waiting_on'],
  blockedUntil: ['blocked_until'],
  claimedOn: ['claimed_on'],
  checkFailures: ['check_failures'],
  verified: ['verified'],
  seal: ['seal'],
  undone: ['undone_since_done'],
  by: ['by', 'reporter', 'author'],
  created: ['created', 'created_date', 'created_at', 'date'],
  started: ['started'],
  finished: ['finished', 'completed_date', 'completed_at', 'closed_at'],
  updated: ['updated', 'updated_date', 'updated_at'],
} as const;

export type Field = keyof typeof spellings;

const fieldByKey = new Map(
  Object.entries(spellings).flatMap(([field, keys]) =>
    keys.flatMap((key) => [key, fold(key)].map((spelt) => [spelt, field as Field] as const)),
  ),
);

export function fieldNamed(key: string): Field | undefined {
  return fieldByKey.get(key) ?? fieldByKey.get(fold(key));
}

export function ownKey(field: Field): string {
  return spellings[field][0];
}

/** The key that holds each field in this file. */
export function keysOf(fields: Record<string, unknown>): Partial<Record<Field, string>> {
  return byField(fields, (key) => key);
}

export function valuesOf(fields: Record<string, unknown>): Partial<Record<Field, unknown>> {
  return byField(fields, (key) => fields[key]);
}

/** Where a file has two keys for one field, ours counts. */
function byField<T>(fields: object, pick: (key: string) => T): Partial<Record<Field, T>> {
  const found: Partial<Record<Field, T>> = {};
  for (const key in fields) {
    const field = fieldNamed(key);
    if (field && (found[field] === undefined || key === ownKey(field))) found[field] = pick(key);
  }
  return found;
}

/** Front matter and body. A merge conflict in the body also leaves it unclear what is asked. */
export function readPage(text: string): FrontMatter {
  const page = readFrontMatter(text);
  if ('problem' in page || !page.body.includes('<<<<<<<')) return page;
  const prose = text.replace(/^```[\s\S]*?^```/gm, (code) => code.replace(/[^\n]/g, ' '));
  const marker = prose.search(/^<{7} /m);
  if (marker < 0 || !prose.includes('\n>>>>>>>', marker)) return page;
  const message = t('It has an unresolved merge conflict.');
  return { problem: { message, line: lineAt(text, marker) } };
}

export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value.trim() || undefined;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return Array.isArray(value) ? textOf(listOf(value).join('\n')) : undefined;
}

/** A list, whether it is written as one or as `a, b`. */
export function listOf(value: unknown): string[] {
  if (value === undefined) return [];
  const items = Array.isArray(value) ? value : (textOf(value)?.split(/[,、]/) ?? []);
  return items.map(textOf).filter((item) => item !== undefined);
}

export function flagOf(value: unknown): boolean | undefined {
  const word = textOf(value);
  return word === undefined ? undefined : /^(?:true|yes)$/i.test(word);
}

const yearFirst = /^(\d{4})\s*[-/.년年]\s*(\d\d?)\s*[-/.월月]\s*(\d\d?)(?:\D+(\d\d?):(\d\d))?/;
const zone = /:\d\d(?:\.\d+)? ?(?:Z|[+-]\d\d:?\d\d)$/;

/** Epoch milliseconds. With no zone the time is local; `01/02/2026` could be two days, so is none. */
export function timeOf(value: unknown): number | undefined {
  const written = textOf(value);
  if (written === undefined) return undefined;
  const text = plainWidth(written);
  if (zone.test(text)) return Date.parse(text) || undefined;
  const match = yearFirst.exec(text);
  if (!match)
    return (/[a-z]{3}/i.test(text) && /\d{4}/.test(text) && Date.parse(text)) || undefined;
  const part = (index: number): number => Number(match[index] ?? 0);
  const date = new Date(part(1), part(2) - 1, part(3), part(4), part(5));
  return date.getMonth() === part(2) - 1 ? date.getTime() : undefined;
}

export function dayIn(value: unknown): Day | undefined {
  const time = timeOf(value);
  return time === undefined ? undefined : dayOf(time);
}

/** A time as Desks writes it in front matter. */
export function stamp(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+/, '');
}

/** It joins a new string, where a slice would keep the text of its whole file in memory. */
export function oneLine(text: string): string {
  return text.trim().split(/\s+/).join(' ');
}
