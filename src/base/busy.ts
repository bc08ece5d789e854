import { hasCode } from './errors';

const waitsMs = [1, 5, 20, 50, 100, 200, 400, 800];

/**
 * Windows refuses to replace, remove or read what another program holds, be it a reader, a virus
 * scanner or a sync client. They let go within moments, so `call` is tried again.
 */
export function onceFree<T>(call: () => T, platform = process.platform): T {
  for (const ms of platform === 'win32' ? waitsMs : []) {
    try {
      return call();
    } catch (error) {
      if (!hasCode(error, 'EPERM', 'EACCES', 'EBUSY')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    }
  }
  return call();
}
