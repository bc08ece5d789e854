import { t } from '@vscode/l10n';
import {
  forEachChild,
  parse,
  type Assignment,
  type Command,
  type For,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import { InputError } from '../errors';
import { aliased, aliasKey, assignment, nameIn, runBuiltin } from './builtins';
import { findListing, type Listing } from './listing';
import { wordSet } from './options';
import { expand, expandParts, isKnown, pathFrom, programName, unknown, type Scope } from './words';
import { runsItsInput, unwrap, type Inner } from './wrappers';

/** One program that a command line would run, with wrappers such as `env` and `npx` taken off. */
export interface Invocation {
  /** In lower case, without its folder. */
  program: string;
  /** The program as it was written. */
  file: string;
  args: string[];
  cwd: string;
  /** What it reads from a here-document, or `unknown` from a pipe. */
  stdin?: string;
  /** The text given to the command before it in a pipeline, which `echo` and `cat` pass on; or the file after `<`. */
  piped?: string;
  /** What `listed` stands for among its arguments. */
  listing?: Listing;
  /** Set where an interpreter runs the file. */
  script?: 'shell' | 'other';
  /** Whether it only starts the next invocation. */
  isWrapper: boolean;
  /** Whether all that it runs is listed too, as for `env` and `sh -c`. */
  isSeenThrough: boolean;
  /** Where the simple command begins that starts it, and whose variables it gets. */
  at?: number;
}

export interface Reading {
  /** The line as written, without looking into any of its commands. */
  outline: {
    /** The simple commands that it joins with `&&`, `||`, `|` or `;`. */
    commands: Command[];
    /** Whether it also has loops, groups, conditions or functions. */
    hasCompound: boolean;
    isValid: boolean;
  };
  invocations: Invocation[];
  /** What a package manager runs if a package has such a program: `prisma` in `pnpm prisma`. */
  possible: Invocation[];
  redirects: { path: string; writes: boolean }[];
  /** The variables that it sets or unsets. `*` is all of them. */
  variables: string[];
  /** What could not be read as Bash. */
  unread: { source: string; isOtherShell: boolean; at?: number }[];
}

export interface Setting {
  cwd: string;
  env: Scope['env'];
  /** Passes over what may not run: the bodies of `if`, `case` and functions. */
  onlyCertain?: boolean;
}

type Span = [start: number, end: number];

const maxDepth = 64;
const maxVariables = 1000;
const maxSteps = 200_000;
const maxLoopValues = 16;
const joiners = wordSet('Script Statement AndOr Pipeline');

/** Finds all that a Bash command line would run, without running any of it. */
export function readShell(source: string, { cwd, env, onlyCertain = false }: Setting): Reading {
  const reader = new Reader(source, onlyCertain);
  try {
    reader.read(source, { cwd, env, variables: new Map() });
  } catch (error) {
    // The parser's stack may overflow before a limit is reached.
    if (!(error instanceof RangeError)) throw error;
    throw new InputError(t('The command is too deeply nested or too long to be checked.'));
  }
  if (reader.isPartial) reader.reading.unread.push({ source, isOtherShell: false });
  return reader.reading;
}

class Reader {
  readonly reading: Reading = {
    outline: { commands: [], hasCompound: false, isValid: true },
    invocations: [],
    possible: [],
    redirects: [],
    variables: [],
    unread: [],
  };
  /** Whether something would run whose name is not known. */
  isPartial = false;
  /** Where the present simple command stands in the command line. */
  private span: Span | undefined;
  /** Where the text being read begins in the command line, if it stands there as it is. */
  private offset: number | undefined = 0;
  /** Whether the present node is part of the outline. */
  private isOutermost = true;
  private depth = 0;
  private steps = 0;

  constructor(
    private readonly line: string,
    private readonly onlyCertain: boolean,
  ) {}

  read(source: string, scope: Scope): void {
    const visit = (): void => this.visit(parse(source.replaceAll(unknown, '${?}')), scope);
    if (isKnown(source)) return visit();
    this.isPartial = true;
    this.from(undefined, this.span, visit);
  }

  private visit(node: SyntaxNode, scope: Scope, stdin?: string): void {
    this.spend(1);
    if (scope.variables.size > maxVariables) throw new RangeError();
    const { isOutermost } = this;
    if (isOutermost) this.addToOutline(node);
    this.isOutermost &&= joiners.has(node.type);
    this.follow(node, scope, stdin);
    this.isOutermost = isOutermost;
  }

  private addToOutline(node: SyntaxNode): void {
    const { outline } = this.reading;
    if (node.type === 'Command') outline.commands.push(node);
    else if (node.type === 'Script') outline.isValid = !node.errors?.length;
    else if (!joiners.has(node.type)) outline.hasCompound = true;
  }

  private follow(node: SyntaxNode, scope: Scope, stdin?: string): void {
    const visitChildren = (within: Scope): void =>
      forEachChild(node, (child) => this.visit(child, within));

    switch (node.type) {
      case 'Script':
        // The parser has a limit of its own, past which it leaves the rest unread.
        if (node.errors?.some(({ message }) => message.includes('nesting'))) throw new RangeError();
        if (node.errors?.length) this.isPartial = true;
        if (node.source === undefined) this.nested(() => visitChildren(scope));
        else this.from(undefined, undefined, () => this.nested(() => visitChildren(scope)));
        break;
      case 'Subshell':
        this.nested(() => visitChildren(copyOf(scope)));
        break;
      case 'CommandExpansion':
      case 'ProcessSubstitution': {
        const first = this.reading.invocations.length;
        visitChildren(copyOf(scope));
        scope.listing = this.listingFrom(first) ?? scope.listing;
        break;
      }
      case 'Pipeline':
        this.pipeline(node.commands, scope);
        break;
      case 'If':
        if (this.onlyCertain) this.visit(node.clause, scope);
        else visitChildren(scope);
        break;
      case 'Case':
      case 'Function':
        if (!this.onlyCertain) visitChildren(copyOf(scope));
        break;
      case 'For':
        this.loop(node, scope);
        break;
      case 'Redirected':
        this.redirect(node.redirects, scope);
        visitChildren(scope);
        break;
      case 'Command':
        visitChildren(scope);
        this.command(node, scope, stdin);
        break;
      default:
        visitChildren(scope);
    }
  }

  private pipeline(stages: readonly SyntaxNode[], scope: Scope): void {
    const { invocations } = this.reading;
    const [start, { listing }] = [invocations.length, scope];
    let piped: string | undefined;
    for (const [index, stage] of stages.entries()) {
      const first = invocations.length;
      if (index > 0) scope.listing = this.listingFrom(start);
      this.visit(stage, scope, index > 0 ? unknown : undefined);
      const added = invocations.slice(first);
      for (const invocation of added) invocation.piped ??= piped;
      piped = added.flatMap(({ args, stdin = '' }) => [...args, stdin]).join('\n');
    }
    scope.listing = listing;
  }

  /** The files that the invocations from this one on print, where the first is a `find`. */
  private listingFrom(start: number): Listing | undefined {
    const search = this.reading.invocations[start];
    return search?.program === 'find' ? findListing(search.args, search.cwd) : undefined;
  }

  private loop({ name, wordlist = [], body }: For, scope: Scope): void {
    for (const word of wordlist) this.visit(word, scope);
    const values = wordlist.flatMap((word) => expand(word, scope));
    for (const value of values.length > 0 && values.length <= maxLoopValues ? values : [unknown]) {
      scope.variables.set(name.value, value);
      this.visit(body, scope);
    }
  }

  private command(node: Command, scope: Scope, piped: string | undefined): void {
    const { invocations, redirects } = this.reading;
    const [firstInvocation, firstRedirect] = [invocations.length, redirects.length];
    const stdin = this.redirect(node.redirects, scope) ?? piped;
    const input = redirects.slice(firstRedirect).findLast(({ writes }) => !writes);
    const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
      word.type === 'Word' ? expand(word, scope) : [`${word.name}=${assigned(word, scope)}`],
    );
    for (const part of node.prefix) {
      if (part.type !== 'Assignment') continue;
      this.reading.variables.push(part.name);
      if (!node.name) scope.variables.set(part.name, assigned(part, scope));
    }
    if (this.offset !== undefined) this.span = [this.offset + node.pos, this.offset + node.end];
    const isFed = input && words.length === 1 && runsItsInput(programName(words[0] ?? ''));
    this.run(isFed ? [...words, input.path] : words, scope, stdin);
    for (const invocation of invocations.slice(firstInvocation)) invocation.piped ??= input?.path;
  }

  /** Notes the files, and gives the text that goes to standard input. */
  private redirect(redirects: readonly Redirection[], scope: Scope): string | undefined {
    let stdin: string | undefined;
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') {
        const { parts, text } = redirect.body;
        stdin = parts ? expandParts(parts, scope).join('') : text;
        continue;
      }
      const target = redirect.target ? expand(redirect.target, scope).join(' ') : '';
      if (redirect.type === 'HereString') stdin = target;
      else if (!/^(\d*-?|\/dev\/(null|std\w+|tty|fd\/\d+))$/.test(target)) {
        const writes = redirect.operator.includes('>');
        this.reading.redirects.push({ path: pathFrom(scope.cwd, target), writes });
      }
    }
    return stdin;
  }

  private run(words: string[], scope: Scope, stdin?: string, script?: Invocation['script']): void {
    const start = words.findIndex((word) => !assignment.test(word));
    for (const word of words.slice(0, Math.max(0, start)))
      this.reading.variables.push(nameIn(word));
    const [file, ...args] = start < 0 ? [] : words.slice(start);
    if (file === undefined) return;
    const program = programName(file);
    if (!isKnown(program)) {
      this.isPartial = true;
      this.reading.unread.push({ source: this.text, isOtherShell: false, at: this.span?.[0] });
      return;
    }
    const inners = script ? [] : (aliased(file, args, scope) ?? unwrap(program, args, stdin));
    const isWrapper = inners.length === 1 && /command|script/.test(inners[0]?.type ?? '');
    const invocation: Invocation = {
      program,
      file,
      args,
      cwd: scope.cwd,
      stdin,
      listing: scope.listing,
      script,
      isWrapper,
      isSeenThrough: inners.length > 0 && inners.every(({ type }) => /command|shell/.test(type)),
      at: this.span?.[0],
    };
    this.reading.invocations.push(invocation);
    if (!script)
      for (const name of runBuiltin(program, args, scope)) this.reading.variables.push(name);
    for (const inner of inners) {
      // Each wrapper holds its own copy of all the words after it.
      this.spend(args.length);
      const offset = inner.type === 'shell' ? this.offsetOf(inner.source) : undefined;
      const within = program === 'eval' ? scope : copyOf(scope);
      // An alias may use the command whose name it took.
      if (program !== 'eval') within.variables.delete(aliasKey(file));
      if (program === 'find') within.listing = findListing(args, scope.cwd);
      this.from(offset, this.span, () => this.nested(() => this.enter(inner, within, stdin)));
    }
  }

  private spend(steps: number): void {
    if ((this.steps += steps) > maxSteps) throw new RangeError();
  }

  private nested(step: () => void): void {
    if (++this.depth > maxDepth) throw new RangeError();
    step();
    this.depth--;
  }

  private from(offset: number | undefined, span: Span | undefined, step: () => void): void {
    const before = [this.offset, this.span] as const;
    [this.offset, this.span] = [offset, span];
    step();
    [this.offset, this.span] = before;
  }

  /** Where the present command spells out `source` between quotes, as `sh -c '…'` does. */
  private offsetOf(source: string): number | undefined {
    const at = Math.max(this.text.indexOf(`'${source}'`), this.text.indexOf(`"${source}"`));
    return this.span && at >= 0 ? this.span[0] + at + 1 : undefined;
  }

  private get text(): string {
    return this.span ? this.line.slice(...this.span) : '';
  }

  private enter(inner: Inner, scope: Scope, stdin: string | undefined): void {
    switch (inner.type) {
      case 'command':
        this.reading.variables.push(...(inner.unsets ?? []));
        if (inner.cwd) scope.cwd = pathFrom(scope.cwd, inner.cwd);
        this.run(inner.words, scope, stdin);
        break;
      case 'perhaps': {
        const [file = '', ...args] = inner.words;
        const base = { cwd: scope.cwd, stdin, isWrapper: false, isSeenThrough: false };
        this.reading.possible.push({
          ...base,
          program: programName(file),
          file,
          args,
          at: this.span?.[0],
        });
        break;
      }
      case 'shell':
        this.read(inner.source, scope);
        break;
      case 'script':
        this.run(inner.words, scope, stdin, inner.isShell ? 'shell' : 'other');
        break;
      default:
        if (inner.source.trim() === unknown) this.isPartial = true;
        this.reading.unread.push({
          source: inner.source,
          isOtherShell: inner.type === 'foreign',
          at: this.span?.[0],
        });
    }
  }
}

function assigned({ value, append }: Assignment, scope: Scope): string {
  return value.type === 'Word' && !append ? expand(value, scope).join(' ') : unknown;
}

function copyOf(scope: Scope): Scope {
  return { ...scope, variables: new Map(scope.variables) };
}
