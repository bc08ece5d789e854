import {
  CodeAction,
  CodeActionKind,
  l10n,
  type Position,
  type Range,
  type TextDocument,
} from 'vscode';
import { Refusal } from '../../../base/errors';
import { editText, withoutBom } from '../../../base/text';
import { lineSpan, type Finding, type Fix, type Source } from '../checks/finding';
import { offersAt } from '../checks/offers';
import { editCommand } from '../../../editor/edit-command';
import type { Checks } from './checks';
import { diagnosticOf } from './diagnostics';

export async function quickFixes(
  checks: Checks,
  document: TextDocument,
  range: Range,
): Promise<CodeAction[]> {
  const file = checks.fileOf(document);
  if (file === undefined || !checks.byFile.has(file)) return [];
  const isCurrent = ({ source }: Finding): boolean =>
    source.text.replaceAll('\r', '') === document.getText().replaceAll('\r', '');
  if (!checks.byFile.get(file)?.every(isCurrent)) await checks.run();

  const findings = (checks.byFile.get(file) ?? []).filter(isCurrent);
  const text = findings[0]?.source.text ?? '';
  // The document may have other line ends than the text that was checked.
  const offsetOf = ({ line, character }: Position): number =>
    lineSpan(text, line + 1)[0] + character;
  const config = checks.latest?.config;
  const editable = config && !checks.byFile.has(config.file) ? config : undefined;
  return offersAt(findings, [offsetOf(range.start), offsetOf(range.end)], editable).map(
    ({ finding, fix, mends }, at) => {
      const action = actionOf(document, finding, fix, fix.file === config?.file ? config.text : '');
      action.isPreferred = mends && at === 0;
      return action;
    },
  );
}

/** Writes a fix to a file other than the one being edited, if that is still as the fix found it. */
export async function applyFix(fix: Source, before: string): Promise<void> {
  await editText(fix.file, (text = '') => {
    if (withoutBom(text) === before) return fix.text;
    throw new Refusal(l10n.t('{0} has changed meanwhile. Try again.', fix.file));
  });
}

function actionOf(document: TextDocument, found: Finding, fix: Fix, before: string): CodeAction {
  const action = new CodeAction(fix.title, CodeActionKind.QuickFix);
  action.diagnostics = [diagnosticOf(found)];
  if (fix.file === found.source.file)
    action.command = editCommand(fix.title, document, () => fix.text);
  else
    action.command = { title: fix.title, command: 'desks.org.applyFix', arguments: [fix, before] };
  return action;
}
