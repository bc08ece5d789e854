import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { inheritedEnvironment, selectInstall } from '../../agents/claude/installs';
import { pluginId } from '../../agents/claude/plugin';
import { headlineOf, pausingCap, costToday } from '../cost';
import { roundUsd } from '../../base/usd';
import type { Verification } from '../../core/exchange/verification';
import { Refusal } from '../../base/errors';
import { isRehearsal } from '../../base/state';
import { verifyNative } from './operations';
import { rehearsalEnvironment, messengerScript, startScriptedModel } from '../rehearsal';
import { isConnected, pluginOf } from './connection';
import { proveNativeTrip } from './native-trip';
import type { Office } from '../../core/office/office';
import type { OfficeCall } from '../../core/office/operation-registry';

/** The two sessions are no desks, so the ledger has them under the name of the command. */
const account = 'Verify SendMessage';

export function joinSession(office: Office): void {
  const { folder, launcher, operations } = office;
  operations.handle(verifyNative, (how, call) => verifyMessaging(office, how, call));

  // A trusted folder's local settings would bring the plugin into desks too.
  launcher.beforeLaunch(({ withoutPlugins }) => {
    if (isConnected(folder)) withoutPlugins.push(pluginId(pluginOf(folder)));
  });
}

async function verifyMessaging(
  office: Office,
  { rehearse, timeoutSeconds }: { rehearse: boolean; timeoutSeconds: number },
  call: OfficeCall,
): Promise<Verification> {
  const rehearsal = rehearse || isRehearsal();
  const cap = !rehearsal && pausingCap((await costToday.run({}, call)).caps, account);
  if (cap) throw new Refusal(headlineOf(cap));

  const { path: binary, version } = await selectInstall();
  const at = Date.now();
  // In an empty folder, they read none of the project's files and join no list of its sessions.
  const cwd = mkdtempSync(path.join(office.state, 'native-'));
  const model = rehearsal ? await startScriptedModel(messengerScript) : undefined;
  try {
    const env = model ? rehearsalEnvironment(cwd, model.url) : inheritedEnvironment();
    const launch = { binary, version, cwd, env };
    const { costUsd, metered, ...trip } = await proveNativeTrip(
      launch,
      timeoutSeconds,
      call.signal,
    );
    if (!rehearsal && costUsd > 0) {
      office.emit('charge', { desk: account, usd: roundUsd(costUsd), metered });
    }
    return { id: trip.from, at, rehearsal, running: false, ...trip };
  } finally {
    model?.close();
    // Windows keeps a folder while anything runs in it, and that must not cost the verdict.
    await rm(cwd, { recursive: true, force: true, maxRetries: 5 }).catch(console.error);
  }
}
