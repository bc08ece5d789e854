import { CodeAction, CodeActionKind, l10n, type Range, type TextDocument } from 'vscode';
import { Refusal } from '../../../base/errors';
import { editText, withoutBom } from '../../../base/text';
import type { Finding, Fix, Source } from '../checks/finding';
import { silencingForTeam, silencingInFile } from '../checks/silence';
import { editTo } from '../../../editor/documents';
import type { Checks } from './checks';
import { diagnosticOf, rangeOf } from './diagnostics';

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

  const here = (checks.byFile.get(file) ?? []).filter(
    (found) => isCurrent(found) && rangeOf(found.source.text, found.span).intersection(range),
  );
  const config = checks.latest?.config;
  const isConfigSound = config && !checks.byFile.has(config.file);
  const offers = [
    ...here.map((found) => ({ found, fix: found.fix?.() })),
    ...here.map((found) => ({ found, fix: silencingInFile(found) })),
    ...here.map((found) => ({ found, fix: isConfigSound && silencingForTeam(found.rule, config) })),
  ];
  const actions = offers.flatMap(({ found, fix }) =>
    fix ? actionOf(document, found, fix, fix.file === config?.file ? config.text : '') : [],
  );
  return [...new Map(actions.map((action) => [action.title, action])).values()];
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
  if (fix.file === found.source.file) action.edit = editTo(document, fix.text);
  else
    action.command = { title: fix.title, command: 'desks.org.applyFix', arguments: [fix, before] };
  return action;
}
