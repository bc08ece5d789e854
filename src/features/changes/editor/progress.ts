import { l10n, ProgressLocation, window, type Progress } from 'vscode';
import type { Folder } from '../../../editor/folder';
import { copyProgress } from '../operations';

/** The first command in a large folder waits for its copy, and the user should see why. */
export function showCopyProgress(folder: Folder): void {
  let shown: { progress?: Progress<{ message: string }>; end: () => void } | undefined;
  const hide = (): void => {
    shown?.end();
    shown = undefined;
  };
  folder.keep({ dispose: hide });
  folder.keep(
    folder.office.watch(copyProgress, (copy) => {
      if (!copy) return hide();
      if (!shown) {
        const title = l10n.t('Copying files, so that changes can be undone');
        void window.withProgress(
          { location: ProgressLocation.Window, title },
          (progress) => new Promise<void>((end) => (shown = { progress, end })),
        );
      }
      shown?.progress?.report({ message: `${copy.done}/${copy.total}` });
    }),
  );
}
