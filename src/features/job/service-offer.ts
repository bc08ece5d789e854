import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { Store } from '../../base/store';
import type { Office } from '../../core/office/office';
import { keepProgram } from '../../core/office/program';
import { installService, serviceState } from './system-service';

const offerSchema = z.object({ isAnswered: z.boolean().default(false) });

/**
 * Offers the service under "Needs you", for something that should go on with the editor closed.
 * Call it whenever that holds: it does nothing once the user has answered, or where no service can run.
 */
export function offerService(office: Office): void {
  const { folder, state, needs } = office;
  const store = new Store(path.join(state, 'service-offer.json'), offerSchema);
  const notices = needs.notices('service-offer');
  if (store.read().isAnswered || serviceState(folder) !== 'absent') return notices.show([]);

  const answered = (): void => store.write({ isAnswered: true });
  const install = async (): Promise<void> => {
    await installService(folder, keepProgram(path.dirname(office.cli)));
    answered();
  };
  notices.show([
    {
      key: 'offer',
      desk: '',
      title: t('Keep the team running without the editor?'),
      facts: [
        {
          label: t('Why you are asked'),
          text: t(
            'After a restart, schedules and messages wait until you open the editor. A background service starts the team now, and each time that you sign in.',
          ),
        },
      ],
      choices: [
        { id: 'install', label: t('Install the Service'), approves: true, act: install },
        { id: 'decline', label: t('No, Thanks'), approves: false, act: answered },
      ],
    },
  ]);
}
