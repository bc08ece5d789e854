import { t } from '@vscode/l10n';
import type { AskResult } from '../../core/exchange/exchange';
import { InputError, messageOf } from '../../base/errors';
import { askMany, askManyTool } from '../../core/exchange/ask-many';
import { ask } from '../../core/exchange/operations';
import { orgBriefing } from './briefing';
import { leadOf } from './chart';
import { removeDesk, renameDesk } from './operations/define';
import { remove } from './remove';
import { rename } from './rename';
import { chiefOf } from '../../core/team/names';
import type { Office } from '../../core/office/office';

export function joinOrg(office: Office): void {
  const { operations, launcher } = office;
  launcher.brief((desk) => orgBriefing(office.team, desk));
  operations.handle(renameDesk, async ({ desk, name }) => ({
    name: await rename(office, desk, name),
  }));
  operations.handle(removeDesk, async ({ desk }) => ({ kept: await remove(office, desk) }));

  operations.offer(askManyTool, (desk) => {
    const { team } = office;
    return (
      desk.name === chiefOf(team)?.name ||
      team.desks.some((other) => leadOf(team, other)?.name === desk.name)
    );
  });
  operations.handle(askMany, ({ to, ...asked }, call) => {
    const asker = call.caller.kind === 'desk' ? call.caller.name : undefined;
    // A slip in one name must not leave the others already at work.
    const given = new Map(to.map((name) => [office.definition(name, asker).name, name]));
    if (asker !== undefined && given.has(asker))
      throw new InputError(t('A desk cannot ask itself.'));
    return Promise.all(
      [...given].map(([desk, name]) =>
        operations.call(ask, { ...asked, to: name }, call).catch((error: unknown): AskResult => ({
          id: '-',
          to: desk,
          status: 'failed',
          reason: messageOf(error),
        })),
      ),
    );
  });
}
