import path from 'node:path';
import { parseEnv } from 'node:util';
import { ownKeyVariables, settingsVariables } from '../../agents';
import type { KnownKey } from '../../base/keys';
import { mebibyte, readLossyText, withoutBom } from '../../base/text';
import { isRecord, jsonIn } from '../../base/validate';
import type { Team } from '../../core/team/team';
import { teamSecrets, type Secret } from './listed';
import { filesBelow } from './walk';

/** A shorter value would be found in ordinary text. */
const shortestValue = 8;
/** A list of customers may be a secret too, but is no key. */
const mostValuesInFile = 200;

/** The values of all that the team's desks list, and the agent's own key. They are never stored. */
export function knownKeys(team: Team): KnownKey[] {
  const own = ownKeyVariables.flatMap((name) =>
    valuesOfVariable(name, [process.env]).map((value) => ({ name, value })),
  );
  const listed = teamSecrets(team).flatMap((secret) =>
    valuesOf(secret).map((value) => ({ name: secret.written, value })),
  );
  return [...own, ...listed]
    .filter(({ value }) => value.length >= shortestValue)
    .flatMap(({ name, value }) =>
      // As it stands in a tool's input, and in an address.
      [...new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])].map(
        (spelling) => ({ name, value: spelling }),
      ),
    );
}

export function valuesOf({ variable, paths, desk }: Secret): string[] {
  const inFiles = paths.flatMap(filesBelow).flatMap((file) => valuesIn(smallText(file)));
  if (variable === undefined) return inFiles;
  const dotenv = parseEnv(smallText(path.join(desk.cwd, '.env'))) as NodeJS.ProcessEnv;
  const sources = [process.env, dotenv, ...settingsVariables(desk.cwd)];
  return [...valuesOfVariable(variable, sources), ...inFiles];
}

function valuesOfVariable(name: string, sources: Record<string, unknown>[]): string[] {
  return sources.flatMap(({ [name]: value }) =>
    typeof value === 'string' && value.trim() ? value.trim().toWellFormed() : [],
  );
}

/** The texts in JSON; else what each line sets, as in `.env` or YAML; else the line. */
function valuesIn(text: string): string[] {
  const json = jsonIn(text);
  const values = typeof json === 'object' ? textsIn(json) : text.split('\n').flatMap(valuesOnLine);
  return values.length > mostValuesInFile ? [] : values.map((value) => value.toWellFormed());
}

function valuesOnLine(line: string): string[] {
  if (/^\s*(?:#|-----|\[.*\]\s*$|$)/.test(line)) return [];
  const [, set] = /^\s*(?:export )?[\p{L}\w. -]+(?:=(?![=\s]*$)|:\s)(.*)/u.exec(line) ?? [];
  const value = (set ?? line).trim();
  return [/^(["'])(.*?)\1/.exec(value)?.[2] ?? value.replace(/\s#.*/, '').trim()];
}

function textsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [value];
  const parts = (Array.isArray(value) || isRecord(value)) && depth < 20 ? Object.values(value) : [];
  return parts.flatMap((part) => textsIn(part, depth + 1));
}

/** A file that is missing, unreadable or too large to be a key has no text. */
export function smallText(file: string): string {
  try {
    return withoutBom(readLossyText(file, mebibyte) ?? '');
  } catch {
    return '';
  }
}
