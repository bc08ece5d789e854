import {
  CodeAction,
  CodeActionKind,
  l10n,
  WorkspaceEdit,
  type Range,
  type TextDocument,
} from 'vscode';
import { Refusal } from '../../files/errors';
import { editText, withoutBom } from '../../files/text';
import type { Finding, Fix, Source } from '../../org/checks/finding';
import { silencingForTeam, silencingInFile } from '../../org/checks/silence';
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
  if (fix.file !== found.source.file) {
    action.command = { title: fix.title, command: 'desks.org.applyFix', arguments: [fix, before] };
    return action;
  }
  // Replacing only what differs keeps the cursor, and the undo step small.
  const [old, next] = [found.source.text, fix.text];
  const shorter = Math.min(old.length, next.length);
  let head = 0;
  while (head < shorter && old[head] === next[head]) head++;
  let tail = 0;
  while (tail < shorter - head && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  if (old[head - 1] === '\r') head--;
  if (old[old.length - tail - 1] === '\r' && tail > 0) tail--;
  action.edit = new WorkspaceEdit();
  const changed = rangeOf(old, [head, old.length - tail]);
  action.edit.replace(document.uri, changed, next.slice(head, next.length - tail));
  return action;
}
