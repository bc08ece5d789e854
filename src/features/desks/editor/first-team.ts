import { env, l10n, window } from 'vscode';
import { init, type TemplateName } from '../../org';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import { orCancel } from '../../../editor/failures';
import type { Target } from '../../../editor/pickers';

export function addFirstTeam(editor: Editor): void {
  editor.commands.handle(
    'desks.createTeam',
    async (target?: Target & { template?: TemplateName }) => {
      const folder = await editor.pickFolder(target);
      const template = target?.template ?? (await pickTemplate());
      const { created } = await folder.call(init, { template, language: env.language });
      folder.rescan();
      await editor.tree.show();
      if (created.length === 0) {
        void window.showInformationMessage(
          l10n.t('This folder already has every desk of that template.'),
        );
      } else {
        await runCommand('desks.openConversation', { folder, desk: 'chief' });
      }
    },
  );
}

async function pickTemplate(): Promise<TemplateName> {
  const items = [
    {
      template: 'flat' as const,
      label: l10n.t('A small team'),
      detail: l10n.t(
        'A chief, with sourcing, content, growth, platform and gate desks that ask each other directly',
      ),
    },
    {
      template: 'org' as const,
      label: l10n.t('An organisation'),
      detail: l10n.t(
        'A chief that routes, leads with their members, shared desks and a gatekeeper',
      ),
    },
  ];
  const placeHolder = l10n.t('What kind of team? Desks that exist are kept.');
  return (await orCancel(window.showQuickPick(items, { placeHolder }))).template;
}
