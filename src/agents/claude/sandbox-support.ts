import path from 'node:path';
import { t } from '@vscode/l10n';
import which from 'which';
import * as z from 'zod';
import { statsOf } from '../../base/paths';
import { desksHome } from '../../base/state';
import { Store } from '../../base/store';
import { selectInstall, type Install } from './installs';

const probesSchema = z.object({
  binaries: z
    .record(
      z.string(),
      z.object({ stamp: z.string(), at: z.number(), failure: z.string().optional() }),
    )
    .default({}),
});

/** A failure may have been the moment's, or have been mended since. */
const failureLastsMs = 10 * 60_000;

export const probesFile = (): string => path.join(desksHome(), 'sandbox-probes.json');
const probes = (): Store<typeof probesSchema> => new Store(probesFile(), probesSchema);

/**
 * Why commands cannot be sandboxed here and how to mend that, or `undefined` if they can. Without
 * `probe`, it says only what is known already.
 */
export async function sandboxProblem(
  probe?: () => Promise<string | undefined>,
): Promise<string | undefined> {
  if (process.platform === 'win32') {
    return t('Windows has no sandbox. To get one, open this folder in WSL 2.');
  }
  const programs = (process.platform === 'linux' ? ['bwrap', 'socat'] : []).map((name) =>
    which.sync(name, { nothrow: true }),
  );
  if (programs.includes(null)) {
    return t(
      'The sandbox needs bubblewrap and socat. On Debian or Ubuntu, run: sudo apt install bubblewrap socat',
    );
  }
  const install = await selectInstall();
  const stamp =
    [install.path, ...programs].map((file) => statsOf(file ?? '')?.ctimeMs).join() +
    install.version;
  const stored = probes().read().binaries[install.path];
  const known = stored?.stamp === stamp ? stored : undefined;
  const isDue = !known || (known.failure !== undefined && Date.now() - known.at > failureLastsMs);
  if (!probe || !isDue) return problemOf(install, known?.failure);

  const found = { stamp, failure: await probe(), at: Date.now() };
  await probes().update(({ binaries }) => ({ binaries: { ...binaries, [install.path]: found } }));
  return problemOf(install, found.failure);
}

function problemOf({ version }: Install, failure: string | undefined): string | undefined {
  if (failure === undefined) return undefined;
  return t(
    'The sandbox of Claude Code {0} does not work here. Update Claude Code; in a container, allow user namespaces. It said: {1}',
    version,
    failure,
  );
}
