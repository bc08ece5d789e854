import path from 'node:path';
import { l10n, ProgressLocation, window } from 'vscode';
import type * as z from 'zod';
import { officeTopic } from '../../../core/desk/operations';
import type { Exchange } from '../../../core/exchange/exchange';
import { listDecisions, recordDecision, reopenDecision } from '../operations/decisions';
import { beginTicket } from '../operations/editing';
import { addTicket, type Finish } from '../operations/tickets';
import { describeStart } from '../agenda';
import { decisionIn, type Decision } from '../decision';
import type { Card } from '../ticket';
import { trustStore } from '../../../core/team/trust';
import { showFile } from '../../../editor/documents';
import { orCancel, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { chooseTrust } from '../../../editor/trust';

export async function askForTicket(folder: Folder, owner: string | undefined): Promise<void> {
  const title = await askFor(
    owner === undefined ? l10n.t('What is to be done?') : l10n.t('What is {0} to do?', owner),
  );
  await addQuickly(folder, { title, owner });
}

/** A started team would begin it at once, so there it waits a moment for the user to write more. */
export function addQuickly(folder: Folder, ticket: z.input<typeof addTicket.input>): Promise<Card> {
  return folder.call(folder.office.latest(officeTopic)?.started ? beginTicket : addTicket, ticket);
}

export async function askForDecision(folder: Folder, replaced?: Decision): Promise<void> {
  const title = await askFor(
    replaced
      ? l10n.t('What is decided in place of "{0}"?', replaced.title)
      : l10n.t('What was decided?'),
  );
  const why = await askFor(l10n.t('Why?'));
  const { verified } = await orCancel(
    window.showQuickPick(
      [
        { label: l10n.t('No, they are assumed'), verified: false },
        { label: l10n.t('Yes, they were checked'), verified: true },
      ],
      { placeHolder: l10n.t('Were the grounds verified?'), ignoreFocusOut: true },
    ),
  );
  announce(
    folder,
    await folder.call(recordDecision, { title, why, verified, replaces: replaced?.file }),
  );
}

/** A second click finds the decision that the first one made. */
export async function decideFrom(folder: Folder, exchange: Exchange): Promise<void> {
  const made = (await folder.call(listDecisions, {})).find((old) => old.exchange === exchange.id);
  announce(folder, made ?? (await folder.call(recordDecision, decisionIn(exchange))));
}

export async function askToReopen(folder: Folder, id: string): Promise<void> {
  const evidence = await askFor(l10n.t('What evidence speaks against it?'));
  await folder.call(reopenDecision, { id, evidence });
}

/** Shows that a check is running, and tells the user if it leaves the ticket not done. */
export async function followCheck(finishing: Promise<Finish>): Promise<void> {
  const progress = { location: ProgressLocation.Window, title: l10n.t('Running the check…') };
  const { title, status, blockedReason } = (await window.withProgress(progress, () => finishing))
    .ticket;
  if (status === 'done') return;
  const why = blockedReason ?? l10n.t('Its check failed; the output is in its log.');
  void window.showWarningMessage(withoutLinks(l10n.t('"{0}" is not done. {1}', title, why)));
}

/** Shows what starting the team would set going. `undefined` if that is nothing. */
export async function confirmStart(
  { team }: Folder,
  tickets: readonly Card[],
): Promise<boolean | undefined> {
  const detail = describeStart(tickets, team);
  if (!detail) return undefined;
  const heading = l10n.t('Starting the team begins these tickets.');
  // On a first run, one dialog asks both.
  if (!trustStore(team.folder).read().decided) {
    await chooseTrust(team.folder, `${heading}\n${detail}`);
    return true;
  }
  const options = { modal: true, detail };
  const chosen = await window.showInformationMessage(heading, options, l10n.t('Start Team'));
  return chosen !== undefined;
}

export function askFor(title: string): Promise<string> {
  const validateInput = (text: string): string | undefined =>
    text.trim() ? undefined : l10n.t('Type something, or press Escape.');
  return orCancel(window.showInputBox({ title, validateInput, ignoreFocusOut: true }));
}

function announce(folder: Folder, { title, file }: Decision): void {
  const message = withoutLinks(l10n.t('Decision recorded: {0}', title));
  void window.showInformationMessage(message, l10n.t('Open File')).then(async (chosen) => {
    if (chosen) await showFile(path.join(folder.path, file));
  });
}
