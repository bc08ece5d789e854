import path from 'node:path';
import { t } from '@vscode/l10n';
import { applyEdits, modify, parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import type * as z from 'zod';
import { InputError, messageOf } from '../../base/errors';
import { withoutJsonValue } from '../../base/json-removal';
import { refuseDeepJson } from '../../base/nesting';
import { formatVersion } from '../../base/store';
import { lineEndOf } from '../../base/line-ends';
import { mebibyte, readText, withoutBom } from '../../base/text';
import { isRecord, parseWith } from '../../base/validate';
import { lineAt } from '../../base/yaml';
import { conflictMarker } from './definition';

/** One top-level key of `.claude/desks.json`. The feature that uses a key defines its section. */
export interface Section<Schema extends z.ZodType = z.ZodType> {
  key: string;
  /** Accepts `undefined`, for a team with no configuration. */
  schema: Schema;
  /** For a section that protects the user: its own keys, which are a fault at the top level. */
  holds?: readonly string[];
}

/** The file cannot be read at all. The office tells the user once, so no feature need. */
export class BrokenConfig extends InputError {}

const shownName = '.claude/desks.json';

export function configFile(folder: string): string {
  return path.join(folder, '.claude', 'desks.json');
}

/** Reads one section afresh. A fault in another section does not disturb it. */
export function readSection<Schema extends z.ZodType>(
  folder: string,
  { key, schema, holds }: Section<Schema>,
): z.output<Schema> {
  const config = readConfig(folder);
  if (holds) for (const written of Object.keys(config)) refuseStray(written, key, holds);
  return parseWith(schema, config[key], `${shownName}: ${key}`);
}

/** Passing over `Budget`, or `rules` outside `gate`, would leave the user unprotected and unaware. */
function refuseStray(written: string, key: string, holds: readonly string[]): void {
  const isLike = (name: string): boolean =>
    written.toLowerCase().replace(/_|s$/g, '') === name.toLowerCase().replace(/s$/, '');
  if (written !== key && isLike(key)) {
    throw new InputError(t('{0}: write "{1}" in place of "{2}".', shownName, key, written));
  }
  if (holds.some(isLike)) {
    throw new InputError(t('{0}: "{1}" belongs inside "{2}".', shownName, written, key));
  }
}

function readConfig(folder: string): Record<string, unknown> {
  try {
    return parseConfig(withoutBom(readText(configFile(folder), mebibyte) ?? ''));
  } catch (error) {
    throw new BrokenConfig(messageOf(error));
  }
}

/** Why the file cannot be read at all, if it cannot. */
export function configFault(folder: string): string | undefined {
  try {
    readConfig(folder);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** What the text of `desks.json` holds at `keys`, unchecked. */
export function valueIn(source: string | undefined, keys: string[]): unknown {
  return keys.reduce<unknown>(
    (at, key) => (isRecord(at) && Object.hasOwn(at, key) ? at[key] : undefined),
    parseConfig(withoutBom(source ?? '')),
  );
}

/** The text of `desks.json` with `item` in the list at `keys`. Comments and layout stay. */
export function withListed(source: string | undefined, keys: string[], item: unknown): string {
  const list = valueIn(source, keys);
  if (list === undefined) return withValue(source, keys, [item]);
  if (!Array.isArray(list)) {
    throw new InputError(t('{0}: "{1}" must be a list.', shownName, keys.join('.')));
  }
  return source && list.includes(item) ? source : withValue(source, [...keys, -1], item);
}

/** The text of `desks.json` with one value set, or for `undefined` removed. A broken file is refused, not patched. */
export function withValue(
  source: string | undefined,
  keys: (string | number)[],
  value: unknown,
): string {
  const text = withoutBom(source ?? '').trim() === '' ? '{}\n' : withoutBom(source ?? '');
  parseConfig(text);
  if (value === undefined) return withoutJsonValue(text, keys);
  const formattingOptions = { insertSpaces: true, tabSize: 2, eol: lineEndOf(text) };
  return applyEdits(text, modify(text, keys, value, { formattingOptions }));
}

function parseConfig(text: string): Record<string, unknown> {
  const marker = text.search(conflictMarker);
  if (marker >= 0) {
    const conflict = t('It has an unresolved merge conflict.');
    throw new InputError(t('{0}, line {1}: {2}', shownName, lineAt(text, marker), conflict));
  }
  refuseDeepJson(text, shownName);
  const errors: ParseError[] = [];
  const config: unknown =
    parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error);
    throw new InputError(
      t('{0}, line {1}: not valid JSON ({2}).', shownName, lineAt(text, error.offset), cause),
    );
  }
  if (!isRecord(config)) throw new InputError(t('{0} must hold one JSON object.', shownName));
  if (Number(config.version) > formatVersion) {
    throw new InputError(
      t('{0} was written by a newer version of Desks. Update Desks.', shownName),
    );
  }
  return config;
}
