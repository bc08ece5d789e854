import { t } from '@vscode/l10n';
import type { SandboxStatus } from './operations';

export function statusLines(status: SandboxStatus): string[] {
  const asks = t(
    'Each command asks you first, unless it only reads or a narrow rule of yours allows it.',
  );
  switch (status.state) {
    case 'on':
      return [
        t('Commands run in the sandbox.'),
        t(
          "They may reach the repository's remotes and these registries: {0}",
          status.registries.join(', '),
        ),
      ];
    case 'off':
      return [t('The sandbox is off'), asks];
    case 'unavailable':
      return [t('No sandbox on this computer'), status.problem, asks];
  }
}
