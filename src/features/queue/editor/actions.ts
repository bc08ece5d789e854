import path from 'node:path';
import { commands, l10n, ProgressLocation, Uri, window } from 'vscode';
import type { Exchange } from '../../../core/exchange/exchange';
import { listDecisions, recordDecision, reopenDecision } from '../operations/decisions';
import { listNeeds } from '../../../core/needs/operations';
import { addTicket, type Finish } from '../operations/tickets';
import { writeReport } from '../operations/report';
import { describeStart } from '../agenda';
import { decisionIn, type Decision } from '../decision';
import { periodAround, periodKinds } from '../period';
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
  await folder.call(addTicket, { title, owner });
}

export async function askForDecision(folder: Folder): Promise<void> {
  const title = await askFor(l10n.t('What was decided?'));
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
  announce(folder, await folder.call(recordDecision, { title, why, verified }));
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

export async function askForReport(folder: Folder): Promise<void> {
  const labels = {
    day: [l10n.t('Today'), l10n.t('Yesterday')],
    week: [l10n.t('This week'), l10n.t('Last week')],
    month: [l10n.t('This month'), l10n.t('Last month')],
    quarter: [l10n.t('This quarter'), l10n.t('Last quarter')],
  };
  const items = periodKinds.flatMap((period) => {
    const current = periodAround(period, Date.now());
    return labels[period].map((label, back) => {
      const at = current.start - back;
      return { label, description: periodAround(period, at).name, period, at };
    });
  });
  const placeHolder = l10n.t('A report for which period?');
  const { period, at } = await orCancel(window.showQuickPick(items, { placeHolder }));
  const needs = await folder.office.callIfRunning(listNeeds, {});
  const { file } = await folder.call(writeReport, { period, at, needs });
  if (file)
    await commands.executeCommand('markdown.showPreview', Uri.file(path.join(folder.path, file)));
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
