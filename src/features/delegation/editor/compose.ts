import path from 'node:path';
import { env, l10n, QuickPickItemKind, Uri, window, workspace, type QuickPickItem } from 'vscode';
import { Refusal } from '../../../base/errors';
import { realPath, shownPath } from '../../../base/paths';
import { defaultWaitMinutes, delegateTask, requestDeskReview, requestReview } from '../operations';
import type { Delegated } from '../operations';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { orCancel, withoutIcons, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';

const maxListedFiles = 5000;

export async function composeDelegation(editor: Editor, target?: Target): Promise<void> {
  const folder = await editor.pickFolder(target);
  const task = await orCancel(
    window.showInputBox({
      title: l10n.t('Delegate'),
      prompt: l10n.t('What is to be done? The other app knows only what the request says.'),
      ignoreFocusOut: true,
      validateInput: (text) => (text.trim() ? undefined : l10n.t('Describe the task.')),
    }),
  );
  const files = await pickFiles(
    editor,
    folder,
    l10n.t('Which files should it read? None is fine.'),
  );
  const waitMinutes = await pickWait(true);
  await handOver(folder, await folder.call(delegateTask, { task, files, waitMinutes }));
}

/** From the Explorer, the arguments are the clicked file and the whole selection. */
export async function composeReview(
  editor: Editor,
  clicked?: Uri,
  selected?: Uri[],
): Promise<void> {
  const folder = await editor.pickFolder(clicked);
  const given = selected?.length ? selected : clicked instanceof Uri ? [clicked] : undefined;
  const files =
    given?.map((uri) => realPath(uri.fsPath)) ??
    (await pickFiles(editor, folder, l10n.t('Which files should be reviewed?'), true));
  if (files.length === 0) throw new Refusal(l10n.t('Choose at least one file to review.'));

  const reviewers: (QuickPickItem & { desk?: string })[] = [
    { label: `$(export) ${l10n.t('Another app')}`, description: l10n.t('such as Claude Cowork') },
    { label: l10n.t('A desk, in a fresh conversation'), kind: QuickPickItemKind.Separator },
    ...folder.team.desks.map(({ name }) => ({
      label: `$(account) ${withoutIcons(name)}`,
      desk: name,
    })),
  ];
  const placeHolder = l10n.t('Who should review?');
  const { desk } = await orCancel(window.showQuickPick(reviewers, { placeHolder }));
  const order = { files, waitMinutes: defaultWaitMinutes };
  if (desk === undefined) await handOver(folder, await folder.call(requestReview, order));
  else await folder.call(requestDeskReview, { ...order, desk });
}

export async function pickWait(mayDecline: boolean): Promise<number | undefined> {
  const choices = [
    { label: l10n.t('Wait 60 minutes'), minutes: defaultWaitMinutes },
    { label: l10n.t('Wait 15 minutes'), minutes: 15 },
    { label: l10n.t('Wait 4 hours'), minutes: 240 },
    { label: l10n.t('Wait a day'), minutes: 1440 },
    ...(mayDecline ? [{ label: l10n.t('Do not wait'), minutes: undefined }] : []),
  ];
  const placeHolder = l10n.t(
    'The request will say how long you are waiting. Waiting costs nothing.',
  );
  return (await orCancel(window.showQuickPick(choices, { placeHolder, ignoreFocusOut: true })))
    .minutes;
}

async function pickFiles(
  editor: Editor,
  folder: Folder,
  placeHolder: string,
  pickActive = false,
): Promise<string[]> {
  const active = window.activeTextEditor?.document.uri;
  const found = await workspace.findFiles('**/*', '**/{node_modules,.git}/**', maxListedFiles);
  const opened = workspace.textDocuments
    .map(({ uri }) => uri)
    .filter(({ scheme }) => scheme === 'file');
  const inFolder = (uris: Uri[]): string[] =>
    uris
      .filter((uri) => editor.folderOf(uri) === folder)
      .map((uri) => shownPath(folder.path, realPath(uri.fsPath)));
  const current = inFolder(active?.scheme === 'file' ? [active] : []);
  const names = new Set([...current, ...inFolder(opened), ...inFolder(found).sort()]);
  if (names.size === 0) return [];
  const items = [...names].map((file) => ({
    label: withoutIcons(file),
    picked: pickActive && current.includes(file),
    file,
  }));
  const options = { placeHolder, canPickMany: true, ignoreFocusOut: true } as const;
  return (await orCancel(window.showQuickPick(items, options))).map(({ file }) => file);
}

async function handOver(folder: Folder, { file, paste }: Delegated): Promise<void> {
  await env.clipboard.writeText(paste);
  const message = l10n.t('Copied. Paste this into the other app: {0}', withoutLinks(paste));
  void window.showInformationMessage(message, l10n.t('Open Request')).then(async (chosen) => {
    if (chosen) await showFile(path.join(folder.path, file));
  });
}
