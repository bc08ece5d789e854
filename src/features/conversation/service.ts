import { t } from '@vscode/l10n';
import { Refusal } from '../../base/errors';
import { stateFolder } from '../../base/state';
import type { Message } from '../../core/desk/work';
import type { Office } from '../../core/office/office';
import { findDesk } from '../../core/team/names';
import { chosenModel, contextStore } from './context';
import { compact } from './operations';

const compaction: Message = {
  from: 'user',
  kind: 'chore',
  text: '',
  note: '',
  isCompaction: true,
  card: { kind: 'compaction' },
};

export function joinConversation(office: Office): void {
  office.operations.handle(compact, ({ desk: name }) => {
    const desk = office.desk(name);
    const { conversations } = desk;
    if (conversations.sessionOf(conversations.standing) === undefined)
      throw new Refusal(t('You have no conversation with {0} to compact yet.', desk.name));
    return desk.deliver(compaction).outcome;
  });

  office.roster.on('event', ({ name, work, conversations: { standing } }, event) => {
    if (event.type !== 'context') return;
    const { model, tokens, limit } = event;
    const store = contextStore(stateFolder(office.folder), name);
    store.write({
      answered: { model, chosen: chosenModel(findDesk(office.team, name)) },
      fill:
        work?.conversation === standing
          ? { conversation: standing, tokens, limit }
          : store.read().fill,
    });
  });
}
