import path from 'node:path';
import { CodeActionKind, l10n, languages } from 'vscode';
import { shownPath } from '../../../base/paths';
import { positionAt, type Finding } from '../checks/finding';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import { severityLooks, worstFirst } from '../../../editor/severity';
import type { Row } from '../../../editor/tree/row';
import { Checks } from './checks';
import { diagnosticOf } from './diagnostics';
import { applyFix, quickFixes } from './quick-fixes';

/** Shows the checks' findings in the Problems panel and in the tree, with their quick fixes. */
export function addProblems(editor: Editor): void {
  const checksOf = editor.perFolder((folder) => {
    const checks = folder.keep(new Checks(folder));
    const collection = folder.keep(languages.createDiagnosticCollection('desks-team'));
    let shown = new Map<string, string>();
    checks.onDidChange(() => {
      // A keystroke changes the findings of a file or two; the others need not travel again.
      const before = shown;
      shown = new Map();
      let isChanged = false;
      for (const file of new Set([...before.keys(), ...checks.byFile.keys()])) {
        const diagnostics = (checks.byFile.get(file) ?? []).map(diagnosticOf);
        if (diagnostics.length > 0) shown.set(file, JSON.stringify(diagnostics));
        if (shown.get(file) === before.get(file)) continue;
        collection.set(checks.uriOf(file), diagnostics.length > 0 ? diagnostics : undefined);
        isChanged = true;
      }
      if (isChanged) editor.tree.refresh();
    });
    return checks;
  });

  editor.commands.handle('desks.org.applyFix', applyFix);
  editor.keep(
    // By pattern, since VS Code gives agent files a language of their own.
    languages.registerCodeActionsProvider(
      { scheme: 'file', pattern: '**/*.{md,json}' },
      {
        provideCodeActions(document, range) {
          const checks = editor.folders.map(checksOf).find((one) => one.fileOf(document));
          return checks && quickFixes(checks, document, range);
        },
      },
      { providedCodeActionKinds: [CodeActionKind.QuickFix] },
    ),
  );

  editor.tree.add({
    deskNote(folder, desk) {
      const found = (checksOf(folder).byFile.get(desk.file) ?? []).filter(isProblem);
      if (found.length === 0) return undefined;
      const tooltip = found.slice(0, 5).map(({ message }) => message);
      return { description: countOf(found), tooltip: tooltip.join('\n') };
    },
    sections(folder) {
      const found = worstFirst(checksOf(folder).latest?.findings ?? []);
      const [worst] = found;
      if (!worst) return [];
      const problems = found.filter(isProblem);
      const notes = found.slice(problems.length);
      const rowsOf = (some: Finding[]): Row[] => some.map((one) => findingRow(folder, one));
      const folded: Row = {
        id: 'notes',
        label: l10n.t('Notes'),
        description: String(notes.length),
        ...severityLooks.info,
        children: () => rowsOf(notes),
      };
      const isMixed = problems.length > 0 && notes.length > 0;
      const section: Row = {
        id: 'setup',
        label: l10n.t('Team Setup'),
        description: problems.length > 0 ? countOf(problems) : l10n.t('no problems'),
        ...severityLooks[worst.severity],
        children: () => (isMixed ? [...rowsOf(problems), folded] : rowsOf(found)),
      };
      return [section];
    },
  });
}

function isProblem({ severity }: Finding): boolean {
  return severity !== 'info';
}

function countOf({ length }: Finding[]): string {
  return length === 1 ? l10n.t('1 problem') : l10n.t('{0} problems', length);
}

function findingRow(folder: Folder, { rule, severity, source, span, message }: Finding): Row {
  const { line } = positionAt(source.text, span[0]);
  return {
    id: `${source.file}:${rule}`,
    label: path.basename(source.file),
    description: message,
    tooltip: `${shownPath(folder.path, source.file)}:${line} (${rule})\n${message}`,
    ...severityLooks[severity],
    click: { file: source.file, line },
  };
}
