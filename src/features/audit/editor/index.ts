import { commands, EventEmitter, l10n, ProgressLocation, Uri, window, workspace } from 'vscode';
import { auditReport } from '../report';
import type { Editor } from '../../../editor/editor';
import type { Target } from '../../../editor/pickers';

const scheme = 'desks-audit';

/** Audit Team: a read-only Markdown document, made afresh from the records each time. */
export function addToEditor(editor: Editor): void {
  const changed = editor.keep(new EventEmitter<Uri>());
  editor.keep(
    workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changed.event,
      async provideTextDocumentContent({ query }) {
        const { auditTeam } = await import('../operations');
        const folder = await editor.pickFolder({ folder: query });
        return auditReport(await folder.call(auditTeam, {}));
      },
    }),
  );

  editor.commands.handle('desks.gate.audit', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    const uri = Uri.from({ scheme, path: `/${l10n.t('Team audit')}.md`, query: folder.path });
    changed.fire(uri);
    await window.withProgress(
      { location: ProgressLocation.Window, title: l10n.t('Team audit') },
      () => workspace.openTextDocument(uri),
    );
    await commands.executeCommand('markdown.showPreview', uri);
  });
}
