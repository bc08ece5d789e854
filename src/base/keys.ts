import path from 'node:path';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { isRecord } from './validate';

/** Something in a text that looks like a key. It never holds the key itself. */
export interface FoundKey {
  /** The rule's name, such as `github`, or the name of a known value. */
  kind: string;
  start: number;
  end: number;
}

/** A key that is known by its value, whatever it looks like. */
export interface KnownKey {
  name: string;
  value: string;
}

export const keyMask = '[key hidden]';

/** What a rule says of a find. `data.KEY` is surer than `range`, which some rules start at a label. */
interface Report {
  message: { id: string; data?: { KEY?: string } };
  range: readonly [number, number];
}

/** The package refers to types that it does not bring. */
interface Rule {
  meta: { id: string };
  create(context: object, options: object): { file?(source: object): unknown };
}

/** No rule matches less. */
const shortestKey = 16;
/** This comes with the rule for access key ids, and would take a bank account for a key. */
const notAKey = 'AWSAccountID';

let reports: Report[] = [];

/*
 * secretlint's own runner is asynchronous, and lets a comment in the text switch rules off. Its
 * scanners need no more than this.
 */
const context = {
  createTranslator: () => (id: string, data?: object) => ({ id, data }),
  report: (report: Report) => reports.push(report),
};
const scanners = (rules as Rule[])
  .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
  .map((rule) => ({
    kind: rule.meta.id.replace('@secretlint/secretlint-rule-', ''),
    handlers: rule.create(context, { enableIDScanRule: true }),
  }));

/** The keys in `text`, in order. Some rules apply only to a `file` of a certain name, such as `.npmrc`. */
export function findKeys(text: string, known: readonly KnownKey[] = [], file = ''): FoundKey[] {
  const found = [...known.flatMap((key) => placesOf(key, text)), ...foundByRules(text, file)];
  return found.sort((a, b) => a.start - b.start || b.end - a.end);
}

/** `text` with a mask for each key, and as many lines as before. Mask a text before you cut it. */
export function maskKeys(text: string, known: readonly KnownKey[] = []): string {
  let [masked, done] = ['', 0];
  for (const { start, end } of findKeys(text, known)) {
    if (end <= done) continue;
    if (start >= done) masked += text.slice(done, start) + keyMask;
    masked += text.slice(Math.max(start, done), end).replace(/[^\r\n]+/g, '');
    done = end;
  }
  return masked + text.slice(done);
}

/** A copy of plain data with every text in it masked. */
export function maskKeysIn<Data>(data: Data, known: readonly KnownKey[] = []): Data {
  const masked = (value: unknown): unknown => {
    if (typeof value === 'string') return maskKeys(value, known);
    if (Array.isArray(value)) return value.map(masked);
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, masked(part)]));
  };
  return masked(data) as Data;
}

function placesOf({ name, value }: KnownKey, text: string): FoundKey[] {
  const places = [];
  let start = value ? text.indexOf(value) : -1;
  for (; start >= 0; start = text.indexOf(value, start + value.length)) {
    places.push({ kind: name, start, end: start + value.length });
  }
  return places;
}

function foundByRules(text: string, file: string): FoundKey[] {
  if (text.length < shortestKey) return [];
  // The rules pass over a key that follows a letter, as it does in Japanese or after JSON's `\n`.
  const content = text.replace(/\\[nrt]/g, '  ').replace(/[\u0080-\uffff]/g, '~');
  // With no extension, no rule reads the disk.
  const source = { content, filePath: path.basename(file), ext: '' };
  return scanners.flatMap(({ kind, handlers }) => {
    reports = [];
    void handlers.file?.(source);
    return reports
      .filter(({ message }) => message.id !== notAKey)
      .map(({ message: { data: { KEY: key = '' } = {} }, range: [start, end] }) => {
        const at = key ? content.indexOf(key, start) : -1;
        return { kind, start: Math.max(start, at), end: at < 0 ? end : at + key.length };
      });
  });
}
