import path from 'node:path';
import {
  CodeAction,
  CodeActionKind,
  CodeActionTriggerKind,
  l10n,
  languages,
  window,
  type CodeActionContext,
  type Diagnostic,
  type DocumentSelector,
  type Position,
  type TextDocument,
} from 'vscode';
import { dayOf } from '../../../base/day';
import { Refusal } from '../../../base/errors';
import { shownPath } from '../../../base/paths';
import { lineEndOf } from '../../../base/line-ends';
import { refuseGarbled, saveChange } from '../../../editor/documents';
import { editCommand } from '../../../editor/edit-command';
import type { Editor } from '../../../editor/editor';
import { orCancel, withoutIcons } from '../../../editor/failures';
import type { CommandId } from '../../../editor/manifests';
import { addTicket } from '../../queue';
import { addToArchive, archiveOf } from '../archive';
import { endOf, headingOf, type Block } from '../blocks';
import {
  allWordsOf,
  asProhibition,
  textOf,
  withBothSides,
  withDone,
  withFenceClosed,
  without,
  withoutPin,
  withPin,
} from '../edits';
import { findingsIn, type Finding } from '../findings';
import type { Part, Reading } from '../roles';
import { cut, wordsOf } from '../shorten';
import { withHistory } from '../undo';
import { isMarkedDone, languageOf, phrases } from '../wording';
import type { HandoffDocuments, OpenHandoff } from './documents';

/** An item as it was when its action was offered. A desk may write while the menu is open. */
interface Item {
  document: TextDocument;
  reading: Reading;
  block: Block;
}

export function provideActions(
  editor: Editor,
  documents: HandoffDocuments,
  selector: DocumentSelector,
): void {
  const provideCodeActions = (
    document: TextDocument,
    { start }: { start: Position },
    context: CodeActionContext,
  ): CodeAction[] => {
    const handoff = documents.about(document);
    if (!handoff) return [];
    // The editor asks at each keystroke, for its light bulb. That is no reason to read the file again.
    const isAsked = context.triggerKind === CodeActionTriggerKind.Invoke;
    const reading = isAsked ? documents.read(document) : documents.readIfDone(document);
    if (!reading) return [];
    const offset = document.offsetAt(start);
    const part = reading.parts.findLast(({ block }) => block.start <= offset);
    const own = context.diagnostics.filter(({ source }) => source === 'Desks');
    const actions = [
      ...own.flatMap((diagnostic) => fixesFor(diagnostic, document, reading, handoff)),
      ...(part && offset <= endOf(part.block) ? actionsOn(part, document, reading) : []),
    ];
    return actions.filter(
      (action, at) => actions.findIndex(({ title }) => title === action.title) === at,
    );
  };
  editor.keep(
    languages.registerCodeActionsProvider(
      selector,
      { provideCodeActions },
      { providedCodeActionKinds: [CodeActionKind.QuickFix] },
    ),
  );

  const handoffOf = (document: TextDocument): OpenHandoff => {
    refuseGarbled(document);
    const handoff = documents.about(document);
    if (handoff) return handoff;
    throw new Refusal(l10n.t('The handoff has changed. Choose the item again.'));
  };

  editor.commands.handle(
    'desks.handoff.archiveItem',
    async ({ document, reading, block }: Item) => {
      const { file } = handoffOf(document);
      const archive = archiveOf(file, dayOf(Date.now()));
      const passage = [headingOf(block)?.text, textOf(reading.text, block)].filter(Boolean);
      const leaving = passage.join(lineEndOf(reading.text).repeat(2));
      await withHistory(file, () => addToArchive(archive, leaving));
      await saveChange(document, reading.text, without(reading, block));
      window.setStatusBarMessage(
        withoutIcons(l10n.t('Moved to {0}', path.basename(archive))),
        5000,
      );
    },
  );

  editor.commands.handle(
    'desks.handoff.prohibitItem',
    async ({ document, reading, block }: Item) => {
      handoffOf(document);
      // As it stands, "Buy from Acme" would read as an order.
      const value = phrases[languageOf(block.plain)].never + allWordsOf(block);
      const words = await orCancel(
        window.showInputBox({
          prompt: l10n.t('What must the desk never do?'),
          value,
          ignoreFocusOut: true,
        }),
      );
      if (!words.trim()) return;
      await saveChange(document, reading.text, asProhibition(reading, block, words));
    },
  );

  editor.commands.handle('desks.handoff.makeTicket', async ({ document, reading, block }: Item) => {
    const { file, desk } = handoffOf(document);
    const folder = await editor.pickFolder(document.uri);
    const body = `${textOf(reading.text, block)}\n\n${l10n.t('From {0}', shownPath(folder.path, file))}`;
    const { id } = await folder.call(addTicket, {
      title: cut(wordsOf(block), 100),
      body,
      owner: desk,
    });
    const end = block.start + block.text.search(/[\r\n]|$/);
    const noted = `${reading.text.slice(0, end)} (${l10n.t('ticket {0}', id)})${reading.text.slice(end)}`;
    await saveChange(document, reading.text, noted);
  });
}

function actionsOn(
  { block, role, setting }: Part,
  document: TextDocument,
  reading: Reading,
): CodeAction[] {
  if (role === 'frame' || role === 'index' || block.kind === 'rule') return [];
  const { text } = reading;
  const item: Item = { document, reading, block };
  const isItem = block.kind === 'item';
  const isWords = isItem || block.kind === 'paragraph';
  const isRule = setting === 'prohibition';
  const hasTicket = block.text.includes(`(${l10n.t('ticket {0}', '')}`);
  const isPinned = role === 'pinned' && setting !== 'pinned';
  return [
    isItem &&
      !isRule &&
      !isMarkedDone(block.plain) &&
      editing(l10n.t('Mark as done'), document, () => withDone(text, block)),
    isWords && !isRule && prohibiting(document, reading, block),
    role !== 'pinned' &&
      editing(l10n.t('Pin, so that it is never distilled'), document, () => withPin(text, block)),
    (isPinned || /📌/u.test(block.text)) &&
      editing(l10n.t('Unpin'), document, () => withoutPin(text, block)),
    running(l10n.t('Move to the archive'), 'desks.handoff.archiveItem', item),
    isWords &&
      !isRule &&
      !hasTicket &&
      running(l10n.t('Make a ticket'), 'desks.handoff.makeTicket', item),
  ].filter((action) => action !== false);
}

function fixesFor(
  diagnostic: Diagnostic,
  document: TextDocument,
  reading: Reading,
  handoff: OpenHandoff,
): CodeAction[] {
  const start = document.offsetAt(diagnostic.range.start);
  const finding = findingsIn(handoff.root, handoff.file, reading, handoff.budget).find(
    (each) => each.rule === diagnostic.code && each.start === start,
  );
  const fixes = finding ? fixesOf(finding, document, reading) : [];
  return fixes.map((fix) => Object.assign(fix, { diagnostics: [diagnostic], isPreferred: true }));
}

function fixesOf(
  { rule, start, end, paths = [] }: Finding,
  document: TextDocument,
  reading: Reading,
): CodeAction[] {
  const { text, blocks } = reading;
  const block = blocks.findLast((each) => each.start <= start);
  if (!block) return [];
  switch (rule) {
    case 'over-budget':
      return [running(l10n.t('Distill'), 'desks.handoff.distill', document.uri)];
    case 'buried-prohibition':
      return [prohibiting(document, reading, block)];
    case 'repeated':
      return [editing(l10n.t('Remove the repeat'), document, () => without(reading, block))];
    case 'import':
      return paths.map((file) =>
        editing(
          l10n.t('Use {0}', file),
          document,
          () => `${text.slice(0, start)}@${file}${text.slice(end)}`,
        ),
      );
    case 'conflict':
      return [editing(l10n.t('Keep both sides'), document, () => withBothSides(text))];
    case 'unclosed-fence':
      return [
        editing(l10n.t('Close the fence at the next blank line'), document, () =>
          withFenceClosed(text, block),
        ),
      ];
  }
}

function prohibiting(document: TextDocument, reading: Reading, block: Block): CodeAction {
  // One that forbids already needs only its place.
  return reading.parts[block.id]?.role === 'prohibition'
    ? editing(l10n.t('Make it a prohibition'), document, () => asProhibition(reading, block))
    : running(l10n.t('Make it a prohibition…'), 'desks.handoff.prohibitItem', {
        document,
        reading,
        block,
      });
}

function editing(title: string, document: TextDocument, result: () => string): CodeAction {
  const action = new CodeAction(title, CodeActionKind.QuickFix);
  action.command = editCommand(title, document, result);
  return action;
}

function running(title: string, command: CommandId, ...args: unknown[]): CodeAction {
  const action = new CodeAction(title, CodeActionKind.QuickFix);
  action.command = { title, command, arguments: args };
  return action;
}
