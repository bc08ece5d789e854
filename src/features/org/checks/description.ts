import { t } from '@vscode/l10n';
import { lineEndOf } from '../../../base/line-ends';
import { lookalikeCharacter, readYaml } from '../../../base/yaml';
import { conflictMarker, readDefinition } from '../../../core/team/definition';
import { withDashes, yamlText } from '../yaml-text';
import { fieldsOf, frontMatterSpan, knownKeys, type Field } from './fields';
import { replacing, type Fix, type Source, type Span } from './finding';

/** Sample dialogues have lines such as `user: …`, which look like keys. */
export const exampleKey = /^(?:context|user|assistant|commentary|examples?)$/i;

/** A description as its writer sees it, whatever YAML makes of it. */
export interface WrittenDescription {
  span: Span;
  text: string;
}

/** The fields up to the `---` that has a line to itself, where the writer means them to end. */
export function writtenFields(text: string): { fields: Field[]; end: number } {
  const [start] = frontMatterSpan(text);
  const end = start === 0 ? 0 : text.indexOf('\n---', start - 1) + 1;
  return { fields: fieldsOf(text, [start, end]), end };
}

export function writtenDescription(text: string): WrittenDescription | undefined {
  const { fields, end } = writtenFields(text);
  const index = fields.findLastIndex(({ name }) => name === 'description');
  const start = fields[index]?.value[0];
  if (start === undefined) return undefined;

  const next = fields.slice(index + 1).find((field) => !isPartOfExample(text, start, field));
  const lines = text.slice(start, next?.lines[0] ?? end).split('\n');
  const last = lines.findLastIndex((line) => line.trim() !== '' && !line.startsWith('#'));
  const raw = lines
    .slice(0, Math.max(last, 0) + 1)
    .join('\n')
    .trimEnd();
  return { span: [start, start + raw.length], text: meaningOf(raw) };
}

/** Rewrites the description so that Claude Code reads all of it, if the file then loads. */
export function quotingDescription(source: Source): Fix | undefined {
  const written = writtenDescription(source.text);
  if (!written || conflictMarker.test(written.text) || lookalikeCharacter.test(written.text))
    return undefined;
  const lineEnd = lineEndOf(source.text);
  const text = withDashes(written.text);
  const value = text.includes('\n')
    ? ['|-', ...text.split('\n').map((line) => line && `  ${line}`)].join(lineEnd)
    : yamlText(text);
  const title = text === written.text ? t('Quote the description') : t('Change "---" to a dash');
  const fix = replacing(source, written.span, value, title);
  return 'definition' in readDefinition(fix.text) ? fix : undefined;
}

function isPartOfExample(text: string, start: number, { name, key }: Field): boolean {
  if (knownKeys.includes(name)) return false;
  if (exampleKey.test(name)) return true;
  const tag = text.lastIndexOf('example>', key[0]);
  return tag > start && text[tag - 1] === '<';
}

function meaningOf(raw: string): string {
  if (/^["'|>]/.test(raw)) {
    const reading = readYaml(`text: ${raw}\n`);
    if ('fields' in reading && typeof reading.fields.text === 'string') {
      return reading.fields.text.trim();
    }
  }
  return (/^(["'])([\s\S]*)\1$/.exec(raw)?.[2] ?? raw).replaceAll('\r\n', '\n');
}
