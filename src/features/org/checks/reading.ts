import path from 'node:path';
import { t } from '@vscode/l10n';
import { isRecord } from '../../../base/validate';
import { lookalikeCharacter, whyLookalikeFails, type Problem } from '../../../base/yaml';
import {
  conflictMarker,
  deskFieldsSchema,
  isNotes,
  readDefinition,
  type Definition,
  whyNameIsReserved,
} from '../../../core/team/definition';
import { nearMatch } from '../../../core/team/names';
import { yamlText } from '../yaml-text';
import { exampleKey, quotingDescription, writtenDescription, writtenFields } from './description';
import {
  addingLine,
  fieldOf,
  fieldsOf,
  frontMatterSpan,
  knownKeys,
  meantKey,
  valueSpan,
  wordSpan,
  type Field,
} from './fields';
import { finding, lineSpan, replacing, type Finding, type Fix, type Source } from './finding';

const deskKeys = Object.keys(deskFieldsSchema.shape);

export function notLoaded(source: Source, { line, message }: Problem): Finding {
  const span = lineSpan(source.text, line);
  if (isNotes(source.text)) {
    const remark = t('With no name or description, this is a page of notes, and no desk.');
    return finding('not-loaded', source, span, remark, { severity: 'info' });
  }
  // A YAML parser's words help nobody who only meant to write a description.
  const quoting = quotingDescription(source);
  const cause = quoting
    ? t('Its description needs quotes, or its further lines indenting.')
    : message;
  return finding('not-loaded', source, span, t('Not loaded by Claude Code. {0}', cause), {
    fix: () =>
      [quoting, withoutLead(source), withUsableName(source)].find(
        (fix) => fix && 'definition' in readDefinition(fix.text),
      ),
  });
}

function withoutLead(source: Source): Fix {
  const lead = source.text.length - source.text.trimStart().length;
  return replacing(source, [0, lead], '', t('Remove the blank space before "---"'));
}

function withUsableName(source: Source): Fix | undefined {
  const span = fieldOf(source.text, 'name')?.value;
  const written = span && source.text.slice(...span).replace(/^["']|["']$/g, '');
  const name = (written || path.parse(source.file).name)
    .replace(/[:：] */g, '-')
    .replace(/^-+/, '');
  const title = t('Name it "{0}"', name);
  if (!span) return addingLine(source, `name: ${yamlText(name)}`, title);
  return replacing(source, span, (written ? '' : ' ') + yamlText(name), title);
}

/** Where Claude Code loads a file, but not as its writer meant it. */
export function misreadings(source: Source, definition: Definition): Finding[] {
  const all = fieldsOf(source.text);
  const cut = cutShort(source);
  return [
    ...(cut.length > 0 ? cut : changedDescription(source, definition, all)),
    ...ignoredKeys(source, definition, all),
    ...toolLists(source, definition),
    ...deskKey(source, definition),
    ...lookalike(source, definition),
    ...conflict(source),
  ];
}

function cutShort(source: Source): Finding[] {
  const [, end] = frontMatterSpan(source.text);
  if (source.text[end - 1] === '\n') return [];
  const lost = writtenFields(source.text).fields.filter(({ key }) => key[0] > end);
  const names = lost.map(({ name }) => name);
  const effects = [
    t('Claude Code ends the front matter at this "---".'),
    names.length > 0 ? t('It never reads: {0}.', names.join(', ')) : '',
    names.includes('tools') ? t('So the desk gets every tool.') : '',
  ];
  const written = writtenDescription(source.text)?.span;
  const isInDescription = written && written[0] <= end && end < written[1];
  return [
    finding('misread', source, [end, end + 3], effects.filter(Boolean).join(' '), {
      severity: names.length > 0 ? 'error' : 'warning',
      fix: () => (isInDescription ? quotingDescription(source) : undefined),
    }),
  ];
}

function changedDescription(
  source: Source,
  { description, fields }: Definition,
  all: Field[],
): Finding[] {
  const value = source.text.slice(
    ...(all.findLast(({ name }) => name === 'description')?.value ?? [0, 0]),
  );
  const isWhole = /^["'|>]/.test(value) || value === fields.description;
  if (isWhole && !all.some(({ name }) => exampleKey.test(name))) return [];
  const written = writtenDescription(source.text);
  const flat = (text: string): string => text.replace(/(?:\\n|\s)+/g, ' ').trim();
  if (!written || flat(written.text) === flat(description)) return [];

  const [start, end] = written.span;
  const hash = written.text.includes(' #') ? source.text.indexOf(' #', start) : -1;
  const tail = flat(description).slice(-60);
  const message =
    hash < 0
      ? t('Claude Code reads only part of this description, ending in "{0}".', tail)
      : t('" #" starts a comment, so Claude Code reads the description only up to "{0}".', tail);
  const span = [hash < 0 ? start : hash + 1, end] as const;
  return [finding('misread', source, span, message, { fix: () => quotingDescription(source) })];
}

function ignoredKeys(source: Source, { fields }: Definition, all: Field[]): Finding[] {
  return all.flatMap(({ name, key }, index) => {
    if (knownKeys.includes(name)) {
      if (all.findLastIndex((other) => other.name === name) === index) return [];
      const message = t('"{0}" is set again below, and only the last one counts.', name);
      return [finding('misread', source, key, message)];
    }
    if (name === 'disabled' && fields.disabled === true) {
      const message = t('Claude Code ignores "disabled". Move the file out of the agents folder.');
      return [finding('misread', source, key, message)];
    }
    if (name !== 'role' && deskKeys.includes(name)) {
      const message = t('Desks reads "{0}" only where it is indented under "desk:".', name);
      return [finding('misread', source, key, message)];
    }
    const meant = meantKey(name);
    if (!meant) return [];
    const effect =
      meant === 'tools' && !('tools' in fields) ? t('So the desk gets every tool.') : '';
    const message =
      `${t('Claude Code ignores "{0}". The key is "{1}".', name, meant)} ${effect}`.trim();
    const fix = (): Fix | undefined =>
      meant in fields ? undefined : replacing(source, key, meant, t('Change to "{0}"', meant));
    return [finding('misread', source, key, message, { fix })];
  });
}

function toolLists(source: Source, { fields, disallowedTools }: Definition): Finding[] {
  const found = disallowedTools
    .filter((entry) => entry.includes('('))
    .map((entry) => {
      const list = valueSpan(source.text, 'disallowedTools');
      const message = t(
        'This removes all of {0}, not only what is in brackets.',
        entry.replace(/\(.*/s, ''),
      );
      return finding('misread', source, wordSpan(source.text, list, entry) ?? list, message);
    });
  if (fields.tools === null || isRecord(fields.tools)) {
    const message = t('This is not a list, so the desk gets no tools. Write "tools: Read, Grep".');
    found.push(finding('misread', source, valueSpan(source.text, 'tools'), message));
  }
  return found;
}

/** A slip in a key under `desk:` would quietly lift a limit. */
function deskKey(source: Source, { name, fields, deskProblem }: Definition): Finding[] {
  if (deskProblem) {
    const message = t('The desk cannot start. {0}', deskProblem.message);
    const key = whyNameIsReserved(name) ? 'name' : 'desk';
    return [finding('config', source, valueSpan(source.text, key), message)];
  }
  const { desk } = fields;
  if (!isRecord(desk)) return [];
  return Object.keys(desk)
    .filter((key) => !deskKeys.includes(key))
    .map((key) => {
      const whole = valueSpan(source.text, 'desk');
      const span = wordSpan(source.text, whole, key);
      const meant = nearMatch(key, deskKeys);
      const message = t('Desks ignores "{0}". It knows: {1}.', key, deskKeys.join(', '));
      const fix = (): Fix | undefined =>
        span && meant && !(meant in desk)
          ? replacing(source, span, meant, t('Change to "{0}"', meant))
          : undefined;
      return finding('misread', source, span ?? whole, message, { fix });
    });
}

/** Indented by a full-width space, a key is a new one of its own, which nothing reads. */
function lookalike(source: Source, { fields }: Definition): Finding[] {
  const key = Object.keys(fields).find((name) => lookalikeCharacter.test(name));
  if (key === undefined) return [];
  const at = Math.max(0, source.text.indexOf(key));
  return [
    finding('misread', source, [at, at + key.length], whyLookalikeFails(), { severity: 'error' }),
  ];
}

function conflict(source: Source): Finding[] {
  const marker = source.text.includes('>>>>>>> ') && conflictMarker.exec(source.text);
  const isSample = (at: number): boolean =>
    source.text.slice(0, at).split('\n```').length % 2 === 0;
  if (!marker || isSample(marker.index)) return [];
  const message = t('It has an unresolved merge conflict, and the desk reads both sides.');
  return [finding('misread', source, [marker.index, marker.index + marker[0].length], message)];
}
