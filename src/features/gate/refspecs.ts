import { isKnown } from '../../base/shell/words';

/**
 * What a forced push does to which refs, such as `--delete old`: the scope of its approval. Gives
 * `undefined` unless it names them all. `option` is what holds for a refspec with no sign of its own.
 */
export function forcedRefs(
  refspecs: readonly string[],
  option: '--delete' | '--force' | '--force-with-lease',
): string | undefined {
  const steps = refspecs.map((refspec) => {
    const ref = refspec.replace(/^.*:|^\+/, '').replace(/^refs\/heads\//, '');
    if (!isKnown(refspec) || /^(HEAD|@|)$|\*/.test(ref)) return undefined;
    if (/^\+?:/.test(refspec) || option === '--delete') return `--delete ${ref}`;
    return `${refspec.startsWith('+') ? '--force' : option} ${ref}`;
  });
  return steps.length > 0 && !steps.includes(undefined) ? steps.sort().join(', ') : undefined;
}

/** The local side of each refspec. One that deletes has none. */
export function sourcesOf(refspecs: readonly string[]): string[] {
  return refspecs.flatMap((refspec) => /^\+?([^-+:][^:]*)/.exec(refspec)?.[1] ?? []);
}
