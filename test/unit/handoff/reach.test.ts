import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Reach } from '../../../src/features/handoff/service/reach';
import { scratchFolder, writeFiles } from '../../support/folder';

test.each(['mkdir -p notes', 'tar xf samples.tar'])(
  "what the user writes in a folder is not the desk's because it ran %s",
  async (command) => {
    using folder = scratchFolder();
    execFileSync('git', ['init', '-q'], { cwd: folder.path });
    const reach = new Reach(folder.path, () => false);
    const { signal } = new AbortController();
    const call = { id: 'a', tool: 'Bash', input: { command }, cwd: folder.path, signal };
    await reach.extend(call, () => Promise.resolve(new Set()));
    writeFiles(folder.path, { 'notes/mine.md': 'A draft' });
    expect(await reach.result()).toEqual({ own: [], mixed: [] });
  },
);
