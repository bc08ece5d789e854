import { rmSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { candidatesFor, transcriptConfig } from '../../agents/claude/transcripts';
import { hasCode, messageOf } from '../../base/errors';
import { withLock } from '../../base/lock';
import { beganIn, keptIn, type Kept } from './copy';
import { desksBySession } from './desk-sessions';
import { keepTranscript } from './keep';
import { archiveRoot, archiveSettings } from './settings';

/** This folder's conversations, or every project's. */
export type ArchiveScope = 'folder' | 'everywhere';

/** Whose conversation it is. With no `desk`, it is one of the user's own sessions. */
export interface Owner {
  session: string;
  desk?: string;
  subagent?: string;
  title?: string;
  /** Where it began, if that is not in this folder. */
  folder?: string;
}

export interface Conversation extends Kept {
  owner: Owner;
}

export interface Keeping {
  bytesRead: number;
  /** Transcripts that could not be kept. The others were. */
  problems: string[];
}

/** The archive as one workspace folder uses it. */
export class Archive {
  private readonly root: string;

  constructor(private readonly folder: string) {
    this.root = archiveRoot(folder);
  }

  /** Takes in what is new, as far as the setting says and no farther than `scope`. */
  async keep(scope: ArchiveScope = 'everywhere', signal?: AbortSignal): Promise<Keeping> {
    const keeping: Keeping = { bytesRead: 0, problems: [] };
    const { keep } = archiveSettings(this.folder);
    if (keep === 'off') return keeping;
    const within = this.within(keep === 'folder' ? keep : scope);
    for (const [count, transcript] of candidatesFor(within, transcriptConfig()).entries()) {
      // Checking thousands that have not changed must not hold up a window or an office.
      if (count % 100 === 99) await nextTurn();
      if (signal?.aborted) break;
      try {
        keeping.bytesRead += await keepTranscript(this.root, transcript, within, signal);
      } catch (error) {
        if (!hasCode(error, 'ENOENT'))
          keeping.problems.push(`${transcript.file}: ${messageOf(error)}`);
      }
    }
    return keeping;
  }

  conversations(scope: ArchiveScope): Conversation[] {
    const desks = desksBySession(this.folder);
    return keptIn(this.root, this.within(scope))
      .filter(({ copy, state }) => state.recordBytes > 0 && copy.holds(state))
      .map(({ copy, state }) => {
        const { session, subagent, title } = state;
        const folder = beganIn(this.folder, state.folder) ? undefined : state.folder;
        return {
          copy,
          state,
          owner: { session, desk: desks.get(session), subagent, title, folder },
        };
      });
  }

  /** Deletes the copies. Each remembers how far it had read, so that nothing purged comes back. */
  async purge(scope: ArchiveScope): Promise<void> {
    await this.keep(scope);
    for (const { copy } of keptIn(this.root, this.within(scope))) {
      await withLock(copy.stem, () => {
        const emptied = { title: undefined, recordBytes: 0, indexBytes: 0, purgedAt: Date.now() };
        copy.store.write({ ...copy.store.read(), ...emptied });
        for (const file of [copy.records, copy.index]) rmSync(file, { force: true });
      });
    }
  }

  private within(scope: ArchiveScope): string | undefined {
    return scope === 'folder' ? this.folder : undefined;
  }
}
