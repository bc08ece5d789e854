import { argumentsOf } from './manuals';
import { wordSet } from './options';
import type { Invocation } from './read';

/** The files that a search such as `find` or `grep -l` prints. */
export interface Listing {
  cwd: string;
  /** Where it looks, as written. */
  roots: string[];
  /** How many levels it goes down. At 0 it prints the roots themselves. */
  depth: number;
  /** Patterns, of which a file's name or path must fit one. With none, all files do. */
  only: string[];
  /** Patterns for the files and folders that it passes over. */
  except: string[];
  /** What a file must contain, as a regular expression. */
  containing?: string;
  /** Whether a filter that is not understood picks among them. */
  isNarrowed?: boolean;
}

const reorders = wordSet('sort uniq tr tee cat');

export function listingOf({ program, args, cwd }: Invocation): Listing | undefined {
  const all = { cwd, depth: Infinity, only: [], except: [] };
  const orHere = (roots: string[]): string[] => (roots.length > 0 ? roots : ['.']);
  switch (program) {
    case 'find':
      return findListing(args, cwd);
    case 'ls': {
      const { operands } = argumentsOf(program, args);
      // For a folder it prints bare names, which lead nowhere from here.
      const roots = operands.length > 0 ? operands.filter((one) => one.includes('*')) : ['*'];
      return roots.length > 0 ? { ...all, roots, depth: 0 } : undefined;
    }
    case 'git': {
      if (args[0] !== 'ls-files') return undefined;
      const { operands } = argumentsOf(program, args.slice(1));
      const only = operands.filter((operand) => operand.startsWith('*'));
      return { ...all, only, roots: orHere(operands.filter((one) => !only.includes(one))) };
    }
    case 'grep':
    case 'egrep':
    case 'fgrep':
    case 'rg': {
      const given = argumentsOf(program, args);
      if (!given.has('-l --files-with-matches --files')) return undefined;
      const roots = [...given.operands];
      const texts = given.has('-e --regexp -f --file --files')
        ? given.values('-e --regexp')
        : roots.splice(0, 1);
      const globs = given.values('--include -g --glob --iglob');
      const negated = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
      return {
        ...all,
        roots: orHere(roots),
        only: globs.filter((glob) => !glob.startsWith('!')),
        except: [...given.values('--exclude --exclude-dir'), ...negated],
        containing: texts.join('|'),
        isNarrowed: given.has('-v -f --file -t --type -T --type-not'),
      };
    }
    default:
      return undefined;
  }
}

/** What is left of a listing once it has gone through these programs of a pipeline. */
export function filtered(
  listing: Listing | undefined,
  filters: readonly Invocation[],
): Listing | undefined {
  const keepsAll = filters.every(({ program }) => reorders.has(program));
  return keepsAll || !listing ? listing : { ...listing, isNarrowed: true };
}

export function findListing(args: readonly string[], cwd: string): Listing {
  const words = args.slice(
    Math.max(
      0,
      args.findIndex((arg) => !/^-[EHLPsx]$/.test(arg)),
    ),
  );
  const firstTest = words.findIndex((word) => /^[-(!]/.test(word));
  const roots = firstTest < 0 ? words : words.slice(0, firstTest);
  const [only, except]: [string[], string[]] = [[], []];
  const pruned = words.lastIndexOf('-prune');
  const isNot = (word = ''): boolean => word === '!' || word === '-not';
  let isInNegatedGroup = false;
  for (const [at, word] of words.entries()) {
    if (word === '(' || word === ')') isInNegatedGroup = word === '(' && isNot(words[at - 1]);
    if (!/^-i?(name|path|wholename)$/.test(word)) continue;
    const isLeftOut = at < pruned && words[pruned + 1] === '-o';
    (isLeftOut || isInNegatedGroup || isNot(words[at - 1]) ? except : only).push(
      words[at + 1] ?? '',
    );
  }
  const depth = Number(words.find((_, at) => words[at - 1] === '-maxdepth') ?? Infinity);
  const isNarrowed = words.some((word) =>
    /^-(i?regex|newer\w*|[amc](time|min)|size|empty)$/.test(word),
  );
  return { cwd, roots: roots.length > 0 ? roots : ['.'], depth, only, except, isNarrowed };
}
