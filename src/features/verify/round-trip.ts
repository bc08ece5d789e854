import { mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { makePrivateFolder } from '../../base/state';
import type { Session } from '../../core/agent/agent';
import { closedHost } from '../../core/agent/host';
import type { Spec } from '../../core/agent/spec';
import { Roster } from '../../core/desk/roster';
import { Exchanges } from '../../core/exchange/exchanges';
import { ExchangeLog } from '../../core/exchange/records';
import { deskAtWork } from '../../core/office/launcher';
import type { Office } from '../../core/office/office';
import { deliveryTo, followDesks } from '../../core/office/delivery';
import { OperationRegistry } from '../../core/office/operation-registry';
import { requireDesk } from '../../core/team/names';
import type { Desk } from '../../core/team/team';
import { offerAsking } from '../exchanges';
import { rehearsalEnvironment, startScriptedModel, rehearsalScript } from '../rehearsal';
import { Proof } from './proof';
import type { Verification } from '../../core/exchange/verification';

export interface Trip {
  asker: Desk;
  receiver: Desk;
  rehearse: boolean;
  timeoutSeconds: number;
  /** Any of these ends it at once. */
  stops: AbortSignal[];
  onProgress: (verification: Verification) => void;
}

/** A trip takes two or three model calls for each desk. */
const maxTurns = 8;

/** Where trips keep their throwaway state. */
export function tripsFolder({ state }: Office): string {
  return path.join(state, 'trips');
}

/**
 * Sends one question round. It takes the same code as any other, but with a roster and exchanges of
 * its own and throwaway processes, so that the desks' conversations and records stay clean.
 */
export async function proveRoundTrip(office: Office, trip: Trip): Promise<Verification> {
  const state = mkdtempSync(path.join(makePrivateFolder(tripsFolder(office)), 'trip-'));
  const model = trip.rehearse ? await startScriptedModel(rehearsalScript) : undefined;
  try {
    const env = model && rehearsalEnvironment(path.join(state, 'home'), model.url);
    return await travel(office, trip, state, env);
  } finally {
    model?.close();
    rmSync(state, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function travel(
  { launcher, folder, team }: Office,
  { asker, receiver, timeoutSeconds, stops, onProgress }: Trip,
  state: string,
  rehearsalEnv: Record<string, string> | undefined,
): Promise<Verification> {
  const rehearsal = (rehearsalEnv ?? launcher.rehearsal) !== undefined;
  const proof = new Proof({ from: asker.name, to: receiver.name, rehearsal });
  const resolve = (name: string): Desk => requireDesk({ ...team, desks: [asker, receiver] }, name);
  const operations = new OperationRegistry(folder);

  const launch = async (desk: Desk): Promise<Session> => {
    const usual = await launcher.specFor(deskAtWork(desk));
    const spec: Spec = {
      ...usual,
      maxTurns,
      isStored: false,
      withoutHooks: true,
      ...(rehearsalEnv && { env: rehearsalEnv, settings: 'none', withoutServers: true }),
    };
    if (desk === receiver) spec.instructions += `\n\n${proof.receiversBriefing}`;
    const account = rehearsalEnv ? undefined : { desk: desk.name, subject: () => 'verify' };
    return launcher.launch(spec, account, {
      ...closedHost,
      tools: operations.toolsOf(desk),
      // With no other tool, the asker cannot find the code by itself and the trip has no effects.
      guard: async (call) => (call.kind === 'desks' ? {} : closedHost.guard(call)),
    });
  };
  const roster = new Roster({
    state,
    launch: ({ name }) => launch(resolve(name)),
    limits: () => ({ maxAwake: 2, sleepAfterSeconds: timeoutSeconds }),
    need: () => undefined,
    asking: () => [],
  });
  const exchanges = new Exchanges(new ExchangeLog(state), deliveryTo(roster, resolve));
  followDesks(exchanges, roster);
  offerAsking(operations, exchanges, resolve);

  let timer: NodeJS.Timeout | undefined;
  const over = new AbortController();
  const trouble = await new Promise<string | undefined>((end) => {
    const stop = (): void => end(t('Stopped by the user.'));
    if (stops.some(({ aborted }) => aborted)) return stop();
    for (const signal of stops) signal.addEventListener('abort', stop, { signal: over.signal });
    const lateness = t('It took longer than {0} seconds.', timeoutSeconds);
    const stalled = (): string =>
      [lateness, ...roster.statuses().flatMap(({ detail }) => detail ?? [])].join(' ');
    timer = setTimeout(() => end(stalled()), timeoutSeconds * 1000);
    roster.on('event', ({ name }, event) => {
      if (name === asker.name) proof.sawAtAsker(event);
      else proof.sawAtReceiver(event);
      if (proof.isComplete) end(undefined);
      else onProgress(proof.report());
    });
    roster.on('change', () => {
      const limited = roster
        .statuses()
        .find(({ until = 0 }) => until > Date.now() + timeoutSeconds * 500);
      if (limited) end(limited.detail);
    });
    roster.on('finished', ({ name }, _work, outcome) => {
      if (!outcome.ok) end(`${name}: ${outcome.reason}`);
      else if (name === asker.name) end(undefined);
    });
    onProgress(proof.report());
    const note = '[Desks] The text above is from the user.';
    roster.desk(asker.name).deliver({
      kind: 'question',
      from: 'user',
      text: proof.askersTask,
      note,
      card: { kind: 'round-trip' },
    });
  });
  clearTimeout(timer);
  over.abort();
  roster.removeAllListeners();
  const verdict = proof.report({ trouble });
  await roster.stopAll('stopped');
  return verdict;
}
