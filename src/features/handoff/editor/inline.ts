import { statSync } from 'node:fs';
import {
  CodeLens,
  DocumentLink,
  env,
  EventEmitter,
  l10n,
  languages,
  Range,
  TextEdit,
  Uri,
  window,
  workspace,
  type TextDocument,
} from 'vscode';
import { dayOf } from '../../../base/day';
import { withDate } from '../edits';
import { findingsIn } from '../findings';
import { importsOf } from '../../../core/team/imports';
import { countCharacters, isTooLong } from '../size';
import { canUndo } from '../undo';
import { setContext } from '../../../editor/commands';
import { changeTo, rangeIn } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import type { CommandId } from '../../../editor/manifests';
import { relativeTime } from '../../../editor/relative-time';
import { provideActions } from './actions';
import { diagnosticAt } from '../../../editor/severity';
import type { HandoffDocuments } from './documents';

const markdownFiles = { language: 'markdown', scheme: 'file' };
/** VS Code gives these a language of their own. */
const definitions = { pattern: '**/.claude/agents/**/*.md', scheme: 'file' };

/** A handoff is read again only once typing has paused for this long. */
const pauseMs = 400;

/** Adds to the ordinary Markdown editor: a CodeLens, diagnostics, actions, links and the date. */
export function addInlineEditing(editor: Editor, documents: HandoffDocuments): void {
  const diagnostics = editor.keep(languages.createDiagnosticCollection('desks-handoff'));
  const lensesChanged = editor.keep(new EventEmitter<void>());
  const timers = new Map<TextDocument, NodeJS.Timeout>();

  const check = (document: TextDocument): void => {
    const handoff = document.isClosed ? undefined : documents.about(document);
    if (!handoff || isTooLong(document.getText())) {
      diagnostics.delete(document.uri);
      return;
    }
    const findings = findingsIn(
      handoff.root,
      handoff.file,
      documents.read(document),
      handoff.budget,
    );
    diagnostics.set(
      document.uri,
      findings.map((finding) => diagnosticAt(rangeIn(document, finding), finding)),
    );
  };
  const checkSoon = (document: TextDocument): void => {
    if (document.languageId !== 'markdown') return;
    clearTimeout(timers.get(document));
    timers.set(
      document,
      setTimeout(() => {
        timers.delete(document);
        check(document);
      }, pauseMs),
    );
  };
  const showContext = (): void =>
    setContext('desks.isHandoff', !!documents.about(window.activeTextEditor?.document));
  const refresh = (): void => {
    workspace.textDocuments.forEach(checkSoon);
    lensesChanged.fire();
    showContext();
  };

  editor.keep({ dispose: () => timers.forEach((timer) => clearTimeout(timer)) });
  editor.keep(workspace.onDidOpenTextDocument(checkSoon));
  editor.keep(workspace.onDidChangeTextDocument(({ document }) => checkSoon(document)));
  editor.keep(workspace.onDidCloseTextDocument(({ uri }) => diagnostics.delete(uri)));
  editor.keep(workspace.onDidSaveTextDocument(() => lensesChanged.fire()));
  editor.keep(window.onDidChangeActiveTextEditor(showContext));
  editor.perFolder((folder) => folder.keep(documents.handoffsOf(folder).onDidChange(refresh)));
  refresh();

  editor.keep(
    languages.registerCodeLensProvider(markdownFiles, {
      onDidChangeCodeLenses: lensesChanged.event,
      provideCodeLenses: (document) => lensesOf(document, documents),
    }),
  );
  editor.keep(
    languages.registerDocumentLinkProvider([markdownFiles, definitions], {
      provideDocumentLinks: (document) => linksIn(document, editor, documents),
    }),
  );
  provideActions(editor, documents, markdownFiles);
  keepDateCurrent(editor, documents);
}

function lensesOf(document: TextDocument, documents: HandoffDocuments): CodeLens[] {
  const handoff = documents.about(document);
  if (!handoff) return [];
  const lens = (title: string, command: CommandId | ''): CodeLens =>
    new CodeLens(new Range(0, 0, 0, 0), { title, command, arguments: [document.uri] });
  const characters = countCharacters(document.getText());
  const size = l10n.t(
    '{0} of {1} characters',
    characters.toLocaleString(env.language),
    handoff.budget.toLocaleString(env.language),
  );
  const changedAt = statSync(handoff.file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  const age = l10n.t('updated {0}', relativeTime(changedAt, env.language));
  return [
    lens(`${characters > handoff.budget ? '$(warning)\u00A0' : ''}${size} · ${age}`, ''),
    lens(l10n.t('Distill'), 'desks.handoff.distill'),
    ...(canUndo(handoff.file) ? [lens(l10n.t('Undo Distillation'), 'desks.handoff.undo')] : []),
    ...(handoff.desk === undefined
      ? []
      : [lens(l10n.t('Show Briefing'), 'desks.handoff.briefing')]),
  ];
}

/** The `@` lines of a handoff, or of a definition. */
function linksIn(
  document: TextDocument,
  editor: Editor,
  documents: HandoffDocuments,
): DocumentLink[] {
  const file = document.uri.fsPath;
  const isDefinition = /[/\\]\.claude[/\\]agents[/\\]/.test(file);
  const root = isDefinition ? editor.folderOf(file)?.path : documents.about(document)?.root;
  if (root === undefined) return [];
  return importsOf(root, file, document.getText())
    .filter(({ status }) => status === 'found' || status === 'relocated')
    .map((one) => new DocumentLink(rangeIn(document, one), Uri.file(one.file)));
}

function keepDateCurrent(editor: Editor, documents: HandoffDocuments): void {
  // Once a day, or with auto save on, Undo could never get past the date.
  const datedOn = new WeakMap<TextDocument, string>();
  const dated = (document: TextDocument): string | undefined => {
    const day = dayOf(Date.now());
    const isDue = workspace.isTrusted && datedOn.get(document) !== day && documents.about(document);
    return isDue ? withDate(documents.read(document), day) : undefined;
  };
  editor.keep(
    workspace.onWillSaveTextDocument((event) => {
      const after = event.document.isDirty ? dated(event.document) : undefined;
      if (after === undefined || after === event.document.getText()) return;
      const { range, newText } = changeTo(event.document, after);
      event.waitUntil(Promise.resolve([new TextEdit(range, newText)]));
    }),
  );
  editor.keep(
    workspace.onDidSaveTextDocument((document) => {
      if (dated(document) === document.getText()) datedOn.set(document, dayOf(Date.now()));
    }),
  );
}
