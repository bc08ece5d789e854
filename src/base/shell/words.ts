import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Word, WordPart } from 'unbash';
import { repositoryRoot } from '../git';
import type { Listing } from './listing';

/** Marks the place in a word of a value that is only known when the command runs. */
export const unknown = '\0';

/** Stands for each of the files that a search lists, as `{}` does for `find`. */
export const listed = `${unknown}…`;

/** Stands for whatever `mktemp` makes. */
export const freshTemporary = path.join(tmpdir(), 'desks-mktemp');

const maxAlternatives = 64;

/** A word as it would be typed, in quotes only where it needs them. */
export function quoted(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** What the shell knows at one point of a script. */
export interface Scope {
  cwd: string;
  variables: Map<string, string>;
  /** What `listed` stands for. */
  listing?: Listing;
  env: Readonly<Record<string, string | undefined>>;
}

export function isKnown(word: string): boolean {
  return !word.includes(unknown);
}

/** The arguments that a word becomes. File name patterns stay as they are. */
export function expand(word: Word, scope: Scope): string[] {
  const values = word.parts ? expandParts(word.parts, scope) : [word.value];
  const [only] = word.parts?.length === 1 ? word.parts : [];
  if (only?.type === 'SimpleExpansion' || only?.type === 'ParameterExpansion') {
    return values.flatMap((value) => value.split(/\s+/).filter(Boolean));
  }
  if (!/^~(\/|$)/.test(word.text)) return values;
  return values.map((value) => variable('HOME', scope) + value.slice(1));
}

export function expandParts(parts: readonly WordPart[], scope: Scope): string[] {
  let values = [''];
  for (const part of parts) {
    const endings = valuesOf(part, scope);
    if (values.length * endings.length > maxAlternatives) return [unknown];
    values = values.flatMap((value) => endings.map((ending) => value + ending));
  }
  return values;
}

function valuesOf(part: WordPart, scope: Scope): string[] {
  switch (part.type) {
    case 'Literal':
    case 'Glob':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [part.value];
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, scope);
    case 'SimpleExpansion':
      return [variable(part.text.slice(1), scope)];
    case 'ParameterExpansion': {
      const keepsValue = !part.operation || /^:?[-=?]$/.test(part.operation.operator);
      return [
        keepsValue && !part.prefix && !part.index ? variable(part.parameter, scope) : unknown,
      ];
    }
    case 'BraceExpansion':
      return /^\{[^{}$`'"]*,[^{}$`'"]*\}$/.test(part.text)
        ? part.text.slice(1, -1).split(',')
        : ['*'];
    case 'CommandExpansion':
      return [outputOf(part.text.replace(/^(\$\(|`)\s*|\s*[)`]$/g, ''), scope.cwd)];
    default:
      return [unknown];
  }
}

/** What the usual ways to work out a path print. */
function outputOf(command: string, cwd: string): string {
  if (/^(pwd( -[LP])?|(realpath|readlink -f) \.)$/.test(command)) return cwd;
  if (/^git rev-parse --show-toplevel( 2> ?\/dev\/null)?( \|\| pwd)?$/.test(command)) {
    return repositoryRoot(cwd) ?? cwd;
  }
  if (/^mktemp( -[dqt]+)*$/.test(command)) return freshTemporary;
  if (/^(find|[ef]?grep|rg|ls|git ls-files)\b/.test(command)) return listed;
  // A date or a base name is part of a name, and never the start of an absolute path.
  return /^(date|basename)\b/.test(command) ? `…${unknown}` : unknown;
}

/** Only variables that name folders are read from the environment: the rest may be secrets. */
const folderVariable =
  /^(TMPDIR|TE?MP|USERPROFILE|(LOCAL)?APPDATA|XDG_\w+_HOME|DESKS_HOME|CLAUDE_(CONFIG|PROJECT)_DIR)$/;

/** What `~` stands for. Windows sets no HOME; Git Bash and Claude Code then take the profile. */
export function homeIn(env: Scope['env']): string | undefined {
  return env.HOME ?? env.USERPROFILE;
}

function variable(name: string, { cwd, variables, env }: Scope): string {
  if (name === 'PWD') return cwd;
  if (name === 'HOME') return variables.get(name) ?? homeIn(env) ?? unknown;
  return variables.get(name) ?? (folderVariable.test(name) ? env[name] : undefined) ?? unknown;
}

/** The absolute path that a word names. `..` is kept, since it may follow a link. */
export function pathFrom(cwd: string, word: string): string {
  // Git Bash writes C:\ as /c/.
  const file = process.platform === 'win32' ? word.replace(/^\/([a-z])(\/|$)/i, '$1:/') : word;
  return path.isAbsolute(file) || file.startsWith(unknown) ? file : cwd + path.sep + file;
}

/** `git` for `/usr/bin/git`, `Git.exe` and `git@2`. */
export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  return name.toLowerCase().replace(/\.(exe|cmd)$|(?<=.)@[^@]*$/, '');
}
