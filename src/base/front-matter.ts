import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import matter from 'gray-matter';
import { InputError } from './errors';
import { readFlatYaml } from './yaml/flat';
import { lineEndOf } from './line-ends';
import { withoutBom } from './text';
import { isRecord } from './validate';
import {
  lineAt,
  lookalikeCharacter,
  readYamlAsTyped,
  whyLookalikeFails,
  type Problem,
  type YamlReading,
} from './yaml';
import { editYaml, editYamlWithin, type FieldValue } from './yaml/edit';

export type FrontMatter = { fields: Record<string, unknown>; body: string } | { problem: Problem };

/** The fields to set. `undefined` removes one. */
export type FieldChanges = Record<string, FieldValue | undefined>;

/** Offsets in a file's text: the YAML between the two `---` lines, and the body after them. */
interface Block {
  start: number;
  end: number;
  bodyStart: number;
}

const maxCharacters = 128 * 1024;
const maxLines = 2000;
const opening = /^\s*---[ \t]*(?:ya?ml)?\r?\n/;
const conflictMarker = /^(?:<{7}|>{7})(?: |\r?$)/m;

// gray-matter would run `---js` front matter as a program. It is never shown such a line, and
// has no engine for one. Passing options also turns off its cache, which hides errors.
const options = { engines: { yaml: readYamlAsTyped, javascript: (): object => ({}) } };

/** Reads a Markdown file's fields and body. A file without front matter has no fields. */
export function readFrontMatter(text: string): FrontMatter {
  const block = locate(text);
  if (!block) return { fields: {}, body: withoutBom(text) };
  if ('problem' in block) return block;

  const yaml = text.slice(block.start, block.end);
  const flat = readFlatYaml(yaml);
  if (flat) return { fields: flat, body: text.slice(block.bodyStart) };

  const reading: Partial<YamlReading> = matter(`---\n${yaml}\n---`, options).data;
  if ('problem' in reading && reading.problem) {
    const lookalike = yaml.search(lookalikeCharacter);
    if (lookalike >= 0) {
      return {
        problem: { message: whyLookalikeFails(), line: lineAt(text, block.start + lookalike) },
      };
    }
    const message = t('The front matter is not valid YAML: {0}', reading.problem.message);
    // gray-matter starts its engine at the end of the opening line.
    const line = lineAt(text, block.start) + Math.max(0, reading.problem.line - 2);
    return { problem: { message, line } };
  }
  const fields = ('fields' in reading && reading.fields) || {};
  return { fields, body: text.slice(block.bodyStart) };
}

/** The key that a file uses for `name`, such as `Blocked-By` for `blocked_by`; else `name`. */
export function keyFor(fields: Record<string, unknown>, name: string): string {
  if (name in fields) return name;
  const folded = (key: string): string => key.replace(/[-_ ]/g, '').toLowerCase();
  return Object.keys(fields).find((key) => folded(key) === folded(name)) ?? name;
}

/**
 * Sets or removes fields, and leaves every other byte as it is. Adds front matter if there is none.
 * Throws rather than give a text that reads back as anything else. `file` names it in errors.
 * With `within`, the fields are those of the mapping under that key.
 */
export function setFields(
  text: string,
  changes: FieldChanges,
  file: string,
  within?: string,
): string {
  const before = readFrontMatter(text);
  if ('problem' in before) throw problemIn(file, before.problem);
  const mapping = within === undefined ? before.fields : before.fields[within];
  const current = isRecord(mapping) ? mapping : {};
  const needed = Object.entries(changes).filter(
    ([key, value]) => !isDeepStrictEqual(current[key], value),
  );
  if (needed.length === 0) return text;

  const lineEnd = lineEndOf(text);
  const edit = (yaml: string): string =>
    within === undefined
      ? needed.reduce((source, [key, value]) => editYaml(source, key, value, lineEnd), yaml)
      : editYamlWithin(yaml, within, needed, lineEnd);
  const block = locate(text);
  const bom = text.slice(0, text.length - withoutBom(text).length);
  const edited =
    block && 'start' in block
      ? text.slice(0, block.start) +
        edit(text.slice(block.start, block.end)) +
        text.slice(block.end)
      : `${bom}---${lineEnd}${edit('')}---${lineEnd}${before.body}`;

  const kept = Object.entries({ ...current, ...changes }).filter(([, v]) => v !== undefined);
  const wanted = Object.fromEntries(kept);
  // A key with nothing under it reads as null.
  const fields =
    within === undefined ? wanted : { ...before.fields, [within]: kept.length > 0 ? wanted : null };
  const after = readFrontMatter(edited);
  if (isDeepStrictEqual(after, { fields, body: before.body })) {
    return edited;
  }
  const keys = needed.map(([key]) => key).join(', ');
  const why = 'problem' in after ? ` ${after.problem.message}` : '';
  throw new InputError(
    t('{0}: "{1}" cannot be changed safely. Edit it by hand.', file, keys) + why,
  );
}

/** The text of a new file. Whatever the values and the body hold, they read back as given. */
export function withFrontMatter(fields: FieldChanges, body: string): string {
  return setFields('---\n---\n', fields, t('New file')) + body;
}

function problemIn(file: string, { line, message }: Problem): InputError {
  return new InputError(`${file}:${line}: ${message}`);
}

function locate(text: string): Block | { problem: Problem } | undefined {
  const at = (offset: number, message: string): { problem: Problem } => ({
    problem: { message, line: lineAt(text, offset) },
  });
  const conflict = (): string => t('It has an unresolved merge conflict.');

  const start = opening.exec(text)?.[0].length;
  if (start === undefined) {
    if (/^\s*<{7} /.test(text)) return at(text.indexOf('<'), conflict());
    if (!/^\s*---\r[^\n]/.test(text)) return undefined;
    return at(0, t('Its lines end in CR alone. Save it with LF or CRLF.'));
  }

  const end = text.indexOf('\n---', start - 1) + 1;
  if (end === 0) return at(start - 1, t('The front matter has no closing "---" line.'));
  const yaml = text.slice(start, end);
  if (yaml.length > maxCharacters) {
    return at(start, t('The front matter is longer than {0} characters.', maxCharacters));
  }
  if (yaml.length > maxLines && lineAt(yaml, yaml.length - 1) > maxLines) {
    return at(start, t('The front matter is longer than {0} lines.', maxLines));
  }
  const marker = yaml.search(conflictMarker);
  if (marker >= 0) return at(start + marker, conflict());
  const closing = /^-+[ \t]*(?:\r?\n)?/.exec(text.slice(end))?.[0] ?? '';
  return { start, end, bodyStart: end + closing.length };
}
