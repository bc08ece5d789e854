import path from 'node:path';
import { isInside, shownPath } from '../../base/paths';
import { notesFileOf } from '../../core/team/notes-file';
import type { Desk, Team } from '../../core/team/team';
import { attachmentsFolder } from '../attachments';
import { archivesOf, ownFilesOf } from '../handoff';
import { Layout, type Place } from '../queue';
import { computersFileName } from './computers';

/** A desk's handoff, lessons and archives, in NFC. They are committed whoever changed them. */
export function memoryOf(folder: string, desk: Desk): string[] {
  return ownFilesOf(folder, desk)
    .flatMap((file) => [file, ...archivesOf(file)])
    .map((file) => file.normalize());
}

/** Whether a path, with forward slashes, has a hidden part or ends in a CLAUDE.md. */
export function isSetupName(name: string): boolean {
  return /(?:^|\/)(?:\.|CLAUDE(?:\.local)?\.md$)/i.test(name);
}

/** The files that every computer keeps alike: the board, its attachments, decisions and memory. Paths are absolute. */
export class SharedFiles {
  readonly computers: string;
  readonly attachments: string;
  readonly layout: Layout;
  private readonly memory: Set<string>;
  /** Where the desks keep the notes that their definitions say belong to the project. */
  private readonly notesFolders: string[];

  constructor({ folder, desks }: Team) {
    this.layout = new Layout(folder);
    this.computers = this.layout.inside(`${this.layout.root}/${computersFileName}`);
    this.attachments = attachmentsFolder(folder);
    const memory = desks.flatMap((desk) => memoryOf(folder, desk));
    this.memory = new Set(memory.filter((file) => isInside(folder, file)));
    this.notesFolders = desks
      .flatMap((desk) => (desk.fields.memory === 'project' && notesFileOf(desk)) || [])
      .map((file) => path.dirname(file))
      .filter((notes) => isInside(folder, notes));
  }

  has(file: string): boolean {
    const isPage = this.placeOf(file) !== undefined || this.isOtherPage(file);
    return isPage || this.isComputers(file) || this.isMemory(file) || this.isAttachment(file);
  }

  /** Not what git or Claude Code would take for instructions. */
  isAttachment(file: string): boolean {
    return isInside(this.attachments, file) && !isSetupName(shownPath(this.attachments, file));
  }

  isComputers(file: string): boolean {
    return file.normalize() === this.computers.normalize();
  }

  isMemory(file: string): boolean {
    return this.memory.has(file.normalize());
  }

  /** Where it lies on the board, if it is a ticket. */
  placeOf(file: string): Place | undefined {
    const { folder, root } = this.layout;
    const below = path.relative(path.join(folder, root).normalize(), file.normalize());
    if (below.startsWith('..')) return undefined;
    return this.layout.placeOf(`${root}/${below.replaceAll(path.sep, '/')}`);
  }

  private isOtherPage(file: string): boolean {
    const folders = [this.layout.absolute(this.layout.decisions), ...this.notesFolders];
    return /\.md$/i.test(file) && folders.some((folder) => isInside(folder, file));
  }
}
