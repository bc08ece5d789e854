import { t } from '@vscode/l10n';
import { splitEntries } from './entries';
import { lineAt, parseYaml, type YamlReading } from './parse';
import { repairEntry } from './repair';

export { lineAt, type Problem, type YamlReading } from './parse';

const maxCharacters = 128 * 1024;
/** `key: Use when: …` and `tools: *` are common and never valid, and the parser is slow to say so. */
const commonSlip = /^[A-Za-z_-]+: +(?:[A-Za-z][^#\n]*: |\*\r?$)/m;
const anchor = /^ *(?:[\w-]+:|-) +&\w/m;

/** A full-width or no-break character where YAML needs the plain one, as input methods type it. */
export const lookalikeCharacter = /^ *[\u00A0\u3000]|^ *[A-Za-z-]+(?:：|:[\u00A0\u3000])/m;

export function whyLookalikeFails(): string {
  return t('This line has a full-width or no-break space or colon. Type a plain one.');
}

/** Reads a mapping as Claude Code reads an agent file: if any of it is invalid, all of it is repaired. */
export function readYaml(source: string): YamlReading {
  if (source.length > maxCharacters) {
    const message = t('The front matter is longer than {0} characters.', maxCharacters);
    return { problem: { message, line: 1 } };
  }
  const strict = commonSlip.test(source) ? undefined : parseYaml(source);
  if (strict && 'fields' in strict) return strict;
  const entries = splitEntries(source).map((entry) => repairEntry(entry, 'claude-code'));
  const repaired = entries.join('');
  return strict && repaired === source ? strict : parseYaml(repaired);
}

/**
 * Reads a mapping as a person meant it, key by key, so that leniency towards one value
 * (`assignee: @name`) does not change how its neighbours are read (`status: open # for now`).
 */
export function readYamlAsTyped(source: string): YamlReading {
  // An alias needs the entry that holds its anchor.
  if (anchor.test(source) && source.includes('*')) return readYaml(source);

  const pairs: [string, unknown][] = [];
  let offset = 0;
  for (const entry of splitEntries(source)) {
    const reading = parseYaml(repairEntry(entry, 'as-typed'));
    if ('problem' in reading) {
      const line = lineAt(source, offset) + reading.problem.line - 1;
      const lastLine = lineAt(source, offset + entry.text.trimEnd().length);
      return { problem: { message: reading.problem.message, line: Math.min(line, lastLine) } };
    }
    pairs.push(...Object.entries(reading.fields));
    offset += entry.text.length;
  }
  return { fields: Object.fromEntries(pairs) };
}
