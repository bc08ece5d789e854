import { l10n } from 'vscode';
import { configFile } from '../../../core/team/config';
import { lineInConfig } from '../../../core/team/edit-config';
import { showFile } from '../../../editor/documents';
import type { Editor } from '../../../editor/editor';
import { confirm } from '../../../editor/failures';
import type { Target } from '../../../editor/pickers';
import { kindLabel } from '../action';
import { ruleKind } from '../config';
import { addRule, listRules, removeRule } from '../edit-rules';
import { rulesPage } from './contract';

export function addRulesPage(editor: Editor): void {
  const page = editor.pages.add(rulesPage, (panel) => {
    const { folder } = panel;
    panel.keep(folder.onDidChangeTeam(() => panel.refresh()));
    return {
      title: l10n.t('Gate Rules'),
      state: async () => ({
        rules: await folder.call(listRules, {}),
        kinds: ruleKind.options.map((value) => ({ value, label: kindLabel(value) })),
      }),
      requests: {
        add: (rule) => folder.call(addRule, { rule }).then(() => panel.refresh()),
        async remove(rule) {
          const name = rule.name ?? rule.command ?? rule.tool ?? '';
          const question = l10n.t('Remove the rule "{0}"?', name);
          await confirm(
            question,
            l10n.t('Remove'),
            l10n.t('It will no longer hold anything back.'),
          );
          await folder.call(removeRule, { rule });
          panel.refresh();
        },
        openFile: () => showFile(configFile(folder.path), lineInConfig(folder.path, ['gate'])),
      },
    };
  });
  editor.commands.handle('desks.gate.rules', async (target?: Target) => {
    page.open(await editor.pickFolder(target), {});
  });
}
