import type { ChangedFile } from './change';
import type { Undone } from './undo';

/* What desks read. */

const namedFiles = 20;

function listOf(paths: readonly string[]): string {
  const named = paths.slice(0, namedFiles).map((file) => JSON.stringify(file));
  const more = paths.length - named.length;
  return named.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function undoneText(
  { restored, conflicts }: Pick<Undone, 'restored' | 'conflicts'>,
  isRedo: boolean,
): string {
  if (isRedo)
    return `The user has put back your changes to ${listOf([...restored, ...conflicts])}.`;
  return [
    restored.length > 0 && `The user has undone your changes to ${listOf(restored)}.`,
    conflicts.length > 0 &&
      `The user tried to undo ${listOf(conflicts)}, which stayed as they were.`,
    'Read them before you rely on them, and do not make those changes again unless asked.',
  ]
    .filter(Boolean)
    .join(' ');
}

export function commentNote(files: readonly ChangedFile[]): string {
  const paths = files.map(({ path }) => path);
  return `[Desks] The user has reviewed your changes to ${listOf(paths)}, and asks for the above.`;
}

export function clashText(desk: string, files: readonly string[]): string {
  return `${desk} has changed ${listOf(files)} in work that is still running, so this did not run. Ask ${desk}, or do something else and try again later.`;
}

export function setAsideText(desk: string, files: readonly string[]): string {
  return `${desk} has changed ${listOf(files)} in work that is not finished and is set aside. That may be half done: check it before you build on it.`;
}

export function writtenOverText(desk: string, files: readonly string[]): string {
  return `While your work was set aside, ${desk} went to change ${listOf(files)}, which you had changed. Read it again before you go on.`;
}

export function noCopyText(cause: string): string {
  return `Desks could not copy the files for undo, so this did not run: ${cause}`;
}
