import { statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { candidatesFor, transcriptConfig } from '../../agents/claude/transcripts';
import { makePrivateFolder, stateFolder } from '../../base/state';

const dayMs = 24 * 3600_000;
/** A large backlog is spread over several commands. */
const patienceMs = 300;

/** Keeps the archive for someone who runs only short commands. Mostly it costs one `stat`. */
export async function keepDaily(folder: string): Promise<void> {
  const stamp = path.join(stateFolder(folder), 'archive-kept');
  const keptAt = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - keptAt < dayMs || candidatesFor(folder, transcriptConfig()).length === 0) return;

  const { Archive } = await import('./archive');
  const signal = AbortSignal.timeout(patienceMs);
  await new Archive(folder).keep('everywhere', signal);
  if (signal.aborted) return;
  makePrivateFolder(path.dirname(stamp));
  writeFileSync(stamp, '');
}
