/** The files that a `find` prints. */
export interface Listing {
  cwd: string;
  /** Where it looks, as written. */
  roots: string[];
  /** Patterns, of which a file's name must fit one. With none, it may print any. */
  names: string[];
}

export function findListing(args: readonly string[], cwd: string): Listing {
  const words = args.filter((arg) => !/^-[EHLP]$/.test(arg));
  const firstTest = words.findIndex((word) => /^[-(!]/.test(word));
  const roots = firstTest < 0 ? words : words.slice(0, firstTest);
  const isName = (at: number): boolean =>
    /^-i?name$/.test(words[at] ?? '') && !/^(!|-not)$/.test(words[at - 1] ?? '');
  // After an "or" that leads to anything but another name, other files are printed too.
  const isOpen = words.some(
    (word, at) => /^-or?$/.test(word) && !(isName(at - 2) && isName(at + 1)),
  );
  const names = isOpen ? [] : words.filter((_, at) => isName(at - 1));
  return { cwd, roots: roots.length > 0 ? roots : ['.'], names };
}
