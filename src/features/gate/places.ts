import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { desksHome } from '../../base/state';
import { claudeConfigFolder } from '../../core/team/discovery';
import type { Team } from '../../core/team/team';
import { WorktreePaths } from '../../core/team/worktree-paths';
import { folded, isAtOrBelow, resolved } from '../../base/path-patterns';
import { freshTemporary } from '../../base/shell/words';

const setupInProject =
  /\/\.claude(\/(agents|hooks)(\/.*)?|\/desks\.json|\/settings[^/]*\.json)?$|\/\.(mcp|claude)\.json$|\/\.git\/(config|hooks\/.*)$/;
const setupOfUser = /^(\/(agents|hooks|plugins)(\/.*)?|\/settings[^/]*\.json)?$/;

/** The places that the gate treats specially. Every path that it is asked about must be a real path. */
export class Places {
  private readonly folder: string;
  private readonly state = folded(resolved(desksHome()));
  private readonly userConfig = folded(resolved(claudeConfigFolder()));
  private readonly definitions: Set<string>;
  private readonly temporary: string[];
  private readonly worktrees: WorktreePaths;

  constructor(team: Pick<Team, 'folder' | 'files'>) {
    this.folder = folded(team.folder);
    this.worktrees = new WorktreePaths(team.folder);
    this.definitions = new Set(team.files.map(({ file }) => folded(resolved(file))));
    // A temporary folder that holds the workspace or the home folder holds real work.
    const precious = [this.folder, folded(resolved(homedir()))];
    this.temporary = [tmpdir(), '/tmp']
      .map((folder) => folded(resolved(folder)))
      .filter((folder) => !precious.some((kept) => isAtOrBelow(folder, kept)));
  }

  isInWorkspace(file: string): boolean {
    return isAtOrBelow(this.folder, this.keyOf(file));
  }

  /** Approvals and the office's token are kept there. A rehearsal's own files may be, too. */
  isPrivate(file: string): boolean {
    const wanted = folded(file);
    if (isAtOrBelow(folded(this.worktrees.folder), wanted)) return false;
    const isOpen = (folder: string): boolean =>
      isAtOrBelow(this.state, folder) && isAtOrBelow(folder, wanted);
    return isAtOrBelow(this.state, wanted) && !isOpen(this.folder) && !isOpen(this.userConfig);
  }

  /** Whether a file defines the team or what it may do. */
  isSetup(file: string): boolean {
    const wanted = this.keyOf(file);
    if (this.definitions.has(wanted) || (setupInProject.test(wanted) && !this.isTemporary(file)))
      return true;
    return (
      isAtOrBelow(this.userConfig, wanted) && setupOfUser.test(wanted.slice(this.userConfig.length))
    );
  }

  isTemporary(file: string): boolean {
    const wanted = this.keyOf(file);
    if (isAtOrBelow(folded(resolved(freshTemporary)), wanted)) return true;
    return this.temporary.some((folder) => wanted !== folder && isAtOrBelow(folder, wanted));
  }

  /** Whether a write grant can cover a file. A file in the repository grants nothing beyond it. */
  isGrantable(file: string): boolean {
    const inside = this.keyOf(file).slice(this.folder.length).split(path.posix.sep);
    return this.isInWorkspace(file) && !inside.some((part) => /^\.(git|claude|vscode)$/.test(part));
  }

  /** A file in a worktree is judged as the one that it will be merged into. */
  private keyOf(file: string): string {
    return folded(this.worktrees.originalOf(file));
  }
}
