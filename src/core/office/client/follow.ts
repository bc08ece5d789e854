import { stateFolder } from '../../../base/state';
import { watchPaths } from '../../../base/watch';
import { user } from '../../operation';
import { addressStore } from './address';
import type { OfficeClient } from './client';
import { connectOffice } from './connect';

/** Connects as the user whenever the folder has an office, whoever started it. Never starts one. */
export function followOffice(
  folder: string,
  onClient: (client: OfficeClient) => void,
): { dispose(): void } {
  let client: OfficeClient | undefined;
  let isDisposed = false;
  let attempts = Promise.resolve();

  const attach = async (): Promise<void> => {
    if (client) return;
    client = await connectOffice(folder, user);
    if (isDisposed) client?.close();
    if (isDisposed || !client) return;
    void client.closed.then(() => {
      client = undefined;
      if (!isDisposed) look();
    });
    onClient(client);
  };
  const look = (): void => {
    attempts = attempts.then(attach).catch((error: unknown) => console.error(error));
  };
  const watcher = watchPaths([addressStore(stateFolder(folder)).file], look);
  void watcher.ready.then(look);

  return {
    dispose() {
      isDisposed = true;
      watcher.dispose();
      client?.close();
    },
  };
}
