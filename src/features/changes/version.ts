import * as z from 'zod';

export const versionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('file'),
    /** The name of its copy. One that was too large, or could not be read, has none. */
    hash: z.string().regex(/^\w+$/).optional(),
    size: z.number(),
    mode: z.number(),
  }),
  z.object({ kind: z.literal('link'), target: z.string() }),
  z.object({ kind: z.literal('folder') }),
]);

/** What was at a path at one moment. Where there was nothing, there is no version. */
export type Version = z.output<typeof versionSchema>;

/** Files that have no copy are never known to be the same. */
export function isSame(a: Version | undefined, b: Version | undefined): boolean {
  if (a?.kind === 'file' && b?.kind === 'file') {
    return a.hash !== undefined && a.hash === b.hash && a.mode === b.mode;
  }
  if (a?.kind === 'link' && b?.kind === 'link') return a.target === b.target;
  return a?.kind === b?.kind;
}

export function hashOf(version: Version | undefined): string | undefined {
  return version?.kind === 'file' ? version.hash : undefined;
}

export function lacksCopy(version: Version | undefined): boolean {
  return version?.kind === 'file' && version.hash === undefined;
}

/** Folders are followed so that undo can make and remove them, but only files are shown. */
export function isFileOrLink(version: Version | undefined): boolean {
  return version !== undefined && version.kind !== 'folder';
}
