import { t } from '@vscode/l10n';
import * as z from 'zod';
import { lineEndOf } from '../../../base/line-ends';
import { withListed } from '../../../core/team/config';
import { addingLine } from './fields';
import { replacing, rules, type Finding, type Fix, type Rule, type Source } from './finding';

export const lintSection = {
  key: 'lint',
  schema: z
    .object({
      off: z
        .array(z.enum(Object.keys(rules) as Rule[]))
        .default([])
        .describe('The rules of `desks lint` that are silenced for the whole team.'),
    })
    .prefault({}),
};

const comment = /^[ \t]*(?:#|<!--) *desks-ignore:?(.*)/gm;

/** The findings that no comment in their file silences. */
export function unsilenced(findings: Finding[]): Finding[] {
  const silencedIn = new Map<string, string[]>();
  return findings.filter(({ rule, source: { file, text } }) => {
    const silenced = silencedIn.get(file) ?? rulesSilencedBy(text);
    silencedIn.set(file, silenced);
    return !silenced.includes(rule);
  });
}

function rulesSilencedBy(text: string): string[] {
  // With no HTML comment, only the front matter need be searched.
  const end = text.includes('<!--') ? -1 : text.indexOf('\n---', 3);
  const searched = end < 0 ? text : text.slice(0, end);
  if (!searched.includes('desks-ignore')) return [];
  const lists = Array.from(searched.matchAll(comment), ([, list]) => list);
  return lists.join().match(/[a-z]+(?:-[a-z]+)*/g) ?? [];
}

/** A comment in the front matter, which no model reads; in other Markdown, at the end. */
export function silencingInFile({ rule, source }: Finding): Fix | undefined {
  if (!source.file.endsWith('.md') || source.text === '') return undefined;
  const title = t('Ignore {0} in this file', rule);
  const { length } = source.text;
  const lineEnd = lineEndOf(source.text);
  const atEnd = `${source.text.endsWith('\n') ? '' : lineEnd}<!-- desks-ignore: ${rule} -->${lineEnd}`;
  return (
    addingLine(source, `# desks-ignore: ${rule}`, title) ??
    replacing(source, [length, length], atEnd, title)
  );
}

/** `config` is `desks.json`, whose text is empty if there is none. */
export function silencingForTeam(rule: Rule, config: Source): Fix {
  const title = t('Turn off {0} for the team', rule);
  return {
    title,
    file: config.file,
    text: withListed(config.text, [lintSection.key, 'off'], rule),
  };
}
