import { t } from '@vscode/l10n';
import type { ChangedFile } from './change';
import type { Undone } from './undo';

export const maxNamedFiles = 10;

export function countText(count: number): string {
  return count === 1 ? t('1 file changed') : t('{0} files changed', count);
}

/** What to call one of a result's changes, which are listed newest first. One alone needs no name. */
export function versionText(index: number, count: number): string | undefined {
  const revision = count - 1 - index;
  if (count === 1) return undefined;
  return revision === 0 ? t('First version') : t('Revision {0}', revision);
}

/** Such as "edited, uncertain". */
export function stateText({ change, uncertain, noCopy, undone }: ChangedFile): string {
  const verb = { added: t('added'), edited: t('edited'), removed: t('removed') }[change];
  return [verb, uncertain && t('uncertain'), noCopy && t('no copy'), undone && t('undone')]
    .filter(Boolean)
    .join(', ');
}

/** What to ask before undo overwrites or removes uncertain files. Bringing one back loses nothing. */
export function uncertainQuestion(
  files: readonly ChangedFile[],
): { title: string; detail: string; hasOthers: boolean } | undefined {
  const left = files.filter(({ undone }) => !undone);
  const doubtful = left.filter((file) => file.uncertain && file.change !== 'removed');
  if (doubtful.length === 0) return undefined;
  const names = doubtful.slice(0, maxNamedFiles).map(({ path }) => path);
  if (doubtful.length > names.length) names.push('…');
  const why = t(
    'They changed while the desk was at work, but someone may have saved them in another program.',
  );
  return {
    title: t('Undo the uncertain files too? ({0})', doubtful.length),
    detail: [why, '', ...names].join('\n'),
    hasOthers: doubtful.length < left.length,
  };
}

/** What to say of an undo or a redo that changed `count` files and left `kept` as they are. */
export function outcomeWords(
  isRedo: boolean,
  count: number,
  kept: number,
): Record<'many' | 'button' | 'notAll' | 'already', string> {
  return isRedo
    ? {
        many: t('Brought back the changes to {0} files', count),
        button: t('Undo'),
        notAll: t('Not all could be redone. Files left as they are: {0}', kept),
        already: t('That is redone already.'),
      }
    : {
        many: t('Took back the changes to {0} files', count),
        button: t('Take Back This Undo'),
        notAll: t('Not all could be undone. Files left as they are: {0}', kept),
        already: t('That is undone already.'),
      };
}

/** What undo did to each file. */
export function undoneLines({ restored, removed }: Undone): string[] {
  const gone = new Set(removed);
  return restored.map((file) =>
    gone.has(file) ? t('Removed {0}', file) : t('Restored {0}', file),
  );
}

/** Why undo left a file as it is, and where its earlier version now lies. */
export function keptText({ path, why, earlier }: Undone['kept'][number]): string {
  const reason = {
    'edited-since': t('{0} was left as it is, because it has been changed since.', path),
    uncertain: t(
      '{0} was left as it is, because someone else may have changed it. To undo it all the same, undo that file by itself.',
      path,
    ),
    'no-copy': t('{0} was left as it is, because there is no copy of it.', path),
  }[why];
  if (earlier.length === 0) return reason;
  return `${reason} ${t('The earlier version is in {0}.', earlier.join(', '))}`;
}
