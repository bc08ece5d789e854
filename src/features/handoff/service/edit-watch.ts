import path from 'node:path';
import { realPath } from '../../../base/paths';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Office } from '../../../core/office/office';
import type { Desk } from '../../../core/team/team';
import { ownFilesOf } from '../keeping';
import { memoryVersion } from '../memory';

/** Has a desk at work told at its next step what others changed in its memory: it may be a prohibition. */
export class EditWatch {
  /** By desk, the version of its memory at its last step. */
  private readonly seen = new Map<string, string>();
  private readonly writing = new Set<string>();

  constructor(private readonly office: Office) {
    office.guards.add('record', (call, { desk }) => {
      this.look(call, desk);
      return undefined;
    });
  }

  /** What a desk wrote itself is no news to it. */
  noteOwnChange(desk: Desk): void {
    this.seen.set(desk.name, memoryVersion(this.office.folder, desk));
  }

  private look({ kind, paths, cwd }: ToolCall, desk: Desk): void {
    const { folder, roster } = this.office;
    const version = memoryVersion(folder, desk);
    const hasWritten = this.writing.delete(desk.name);
    if (!hasWritten && version !== this.seen.get(desk.name))
      roster.desk(desk.name).briefing?.markOutdated();
    this.seen.set(desk.name, version);

    const isOwn = (file: string): boolean =>
      ownFilesOf(folder, desk).includes(realPath(path.resolve(cwd, file)));
    if (kind === 'write' && paths.some(isOwn)) this.writing.add(desk.name);
  }
}
