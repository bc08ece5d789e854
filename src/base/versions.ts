import coerce from 'semver/functions/coerce';
import lt from 'semver/functions/lt';

/** Compares the versions in two texts. One that names no version is the older. */
export function isOlder(version: string, than: string): boolean {
  const read = (text: string): string =>
    coerce(text, { includePrerelease: true })?.version ?? '0.0.0';
  return lt(read(version), read(than));
}
