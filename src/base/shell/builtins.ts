import { readArguments, wordSet } from './options';
import { homeIn, listed, pathFrom, quoted, unknown, type Scope } from './words';
import type { Inner } from './wrappers';

/* The shell's own commands that change how the rest of a line reads: folder, variables and aliases. */

const declarations = wordSet('export declare local readonly typeset');
export const assignment = /^([A-Za-z_]\w*)=/;

/** Does to `scope` what the command would, and gives the variables that it sets or unsets. */
export function runBuiltin(program: string, args: string[], scope: Scope): string[] {
  if (program === 'cd' || program === 'pushd') {
    const [target = homeIn(scope.env) ?? unknown] = readArguments(args).operands;
    const previous = scope.variables.get('OLDPWD') ?? unknown;
    scope.variables.set('OLDPWD', scope.cwd);
    scope.cwd = target === '-' ? previous : pathFrom(scope.cwd, target);
  } else if (program === 'alias') {
    for (const [name = '', text] of args.map((arg) => arg.split(/=(.*)/s)))
      if (text !== undefined) scope.variables.set(aliasKey(name), text);
  } else if (program === 'popd') {
    scope.cwd = scope.variables.get('OLDPWD') ?? unknown;
  } else if (program === 'unset' || program === 'read' || declarations.has(program)) {
    return readArguments(args).operands.map((word) => {
      if (assignment.test(word)) return assign(word, scope);
      if (declarations.has(program)) return word;
      return assign(`${word}=${program === 'read' ? listed : unknown}`, scope);
    });
  }
  return [];
}

/** The variable of a word such as `NAME=value`. */
export function nameIn(word: string): string {
  return word.slice(0, word.indexOf('='));
}

function assign(word: string, scope: Scope): string {
  const name = nameIn(word);
  scope.variables.set(name, word.slice(name.length + 1));
  return name;
}

/** Aliases are kept among the variables, under a name that no variable can have. */
export function aliasKey(name: string): string {
  return `alias ${name}`;
}

export function aliased(name: string, args: string[], scope: Scope): Inner[] | undefined {
  const text = scope.variables.get(aliasKey(name));
  if (text === undefined) return undefined;
  return [{ type: 'shell', source: [text, ...args.map(quoted)].join(' ') }];
}
