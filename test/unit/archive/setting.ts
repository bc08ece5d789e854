import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { vi } from 'vitest';
import type * as z from 'zod';
import { Archive } from '../../../src/features/archive/archive';
import { deskSessionLog } from '../../../src/features/archive/desk-sessions';
import { searchArchive } from '../../../src/features/archive/operations';
import { type Caller, perform, user } from '../../../src/core/operation';
import { agent, scratchFolder, writeFiles } from '../../support/folder';
import { transcriptIn } from '../../support/transcript';

/** A Korean-named folder with two desks, and a private state and Claude Code folder of its own. */
export function shop() {
  const scratch = scratchFolder();
  const [folder, config] = [path.join(scratch.path, '가게'), path.join(scratch.path, 'claude')];
  mkdirSync(folder);
  writeFiles(folder, { ...agent('chief'), ...agent('team-lead') });
  vi.stubEnv('CLAUDE_CONFIG_DIR', config);
  vi.stubEnv('DESKS_HOME', path.join(scratch.path, 'state'));

  type Options = Omit<z.input<typeof searchArchive.input>, 'text'>;
  const search = (text: string, options: Options = {}, caller: Caller = user) =>
    perform(searchArchive, { text, ...options }, { folder, caller });
  return {
    ...scratch,
    folder,
    call: { folder, caller: user },
    archive: new Archive(folder),
    search,
    found: async (...given: Parameters<typeof search>) =>
      (await search(...given)).map(({ excerpt }) => excerpt),
    session: (at = folder) => transcriptIn(config, at),
    deskSession(desk: string) {
      const transcript = transcriptIn(config, folder);
      deskSessionLog(folder).append({ session: transcript.session, desk });
      return transcript;
    },
  };
}
