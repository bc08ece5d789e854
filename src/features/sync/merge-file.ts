import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { dayOf } from '../../base/day';
import { GitError } from '../../base/git';
import { addedBy, clashOf, mergeLines } from '../../base/merge';
import { shortHash, shownPath } from '../../base/paths';
import { dated } from '../handoff';
import { mergeTicket, type Place, type Side, type TicketClash } from '../queue';
import type { Repository } from './git';
import { NeedsAnswer, type Answers, type Conflict } from './questions';
import type { SharedFiles } from './shared-files';
import { textOf, type Entry } from './tree-changes';

/** One file, which both computers have changed. */
export type Versions = Partial<Record<Side | 'base', Entry>>;
type Texts = Record<Side | 'base', string>;

/** Merges the files that both computers have changed. It writes only to git's store of objects. */
export class FileMerger {
  readonly conflicts: Conflict[] = [];

  constructor(
    private readonly repository: Repository,
    private readonly shared: SharedFiles,
    private readonly answers: Answers,
    /** An empty folder, for git to work in. */
    private readonly scratch: string,
  ) {}

  /** A shared file always has a result. Any other is left to git's own rules, and then to the user. */
  async merge(name: string, versions: Versions): Promise<Entry | undefined> {
    const { git, top } = this.repository;
    const file = path.join(top, name);
    if (this.shared.isComputers(file)) return versions.theirs;
    const [base, ours, theirs] = await Promise.all(
      [versions.base, versions.ours, versions.theirs].map((entry) => textOf(git, entry)),
    );
    if (base === undefined || ours === undefined || theirs === undefined) {
      return this.ask(file, versions);
    }
    const texts = { base, ours, theirs };
    if (this.shared.has(file)) return this.mergeShared(file, versions, texts);
    const text = versions.ours && versions.theirs && (await this.mergeAsGitDoes(texts));
    if (!versions.theirs || text === undefined) return this.ask(file, versions, texts);
    return this.stored(versions.theirs, text);
  }

  private async mergeShared(
    file: string,
    versions: Versions,
    texts: Texts,
  ): Promise<Entry | undefined> {
    const { base, ours, theirs } = versions;
    if (!ours || !theirs) {
      // Removed on one side and edited on the other, it stays.
      const kept = ours ?? theirs;
      if (kept) this.note(kept, [this.bothSides(versions, texts)]);
      return kept;
    }
    const ticket = this.asTicket({ base: base ?? theirs, ours, theirs }, texts);
    if (ticket) {
      const isMovedHereOnly = theirs.name === base?.name;
      const isMovedThereOnly = ours.name === base?.name;
      const place = isMovedHereOnly ? ours : isMovedThereOnly ? theirs : versions[ticket.ahead];
      this.note(place ?? theirs, ticket.clashes);
      return this.stored(place ?? theirs, ticket.text);
    }
    // Each computer dates a handoff that it changes, which is nothing to ask about.
    const even = (text: string): string =>
      this.shared.isMemory(file) ? dated(text, dayOf(Date.now())) : text;
    const all = [even(texts.base), even(texts.ours), even(texts.theirs)] as const;
    const clash = clashOf(...all);
    if (clash) this.note(theirs, [clash]);
    return this.stored(theirs, mergeLines(...all));
  }

  private asTicket(versions: Required<Versions>, texts: Texts): ReturnType<typeof mergeTicket> {
    const placeOf = (side: keyof Texts): Place | undefined =>
      this.shared.placeOf(path.join(this.repository.top, versions[side].name));
    const [base, ours, theirs] = [placeOf('base'), placeOf('ours'), placeOf('theirs')];
    if (!base || !ours || !theirs) return undefined;
    return mergeTicket({
      base: { text: texts.base, place: base },
      ours: { text: texts.ours, place: ours },
      theirs: { text: texts.theirs, place: theirs },
    });
  }

  private async mergeAsGitDoes(texts: Texts): Promise<string | undefined> {
    const files = (['ours', 'base', 'theirs'] as const).map((side) => {
      const file = path.join(this.scratch, side);
      writeFileSync(file, texts[side]);
      return file;
    });
    try {
      return await this.repository.git(['merge-file', '--stdout', ...files]);
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  }

  private ask(absolute: string, versions: Versions, texts?: Texts): Entry | undefined {
    const key = shortHash(JSON.stringify(versions));
    const side = this.answers[key];
    if (side) return versions[side];
    const file = shownPath(this.shared.layout.folder, absolute);
    throw new NeedsAnswer(t('Both computers changed {0}. Sync waits for your choice.', file), {
      ...{ type: 'clash', key, file },
      ...this.bothSides(versions, texts),
    });
  }

  private bothSides(versions: Versions, texts?: Texts): TicketClash {
    const told = (side: Side): string => {
      if (!versions[side]) return t('It was removed.');
      return (texts && addedBy(texts.base, texts[side])) || t('It was changed.');
    };
    return { ours: told('ours'), theirs: told('theirs') };
  }

  private note({ name }: Entry, clashes: TicketClash[]): void {
    const file = shownPath(this.shared.layout.folder, path.join(this.repository.top, name));
    for (const { field, ...sides } of clashes) {
      const changes = Object.entries(field?.toSwitch ?? {});
      const toSwitch = Object.fromEntries(changes.map(([key, value]) => [key, value ?? null]));
      this.conflicts.push({ file, ...sides, field: field && { ...field, toSwitch } } as Conflict);
    }
  }

  private async stored(entry: Entry, input: string): Promise<Entry> {
    const blob = await this.repository.git(['hash-object', '-w', '--stdin'], { input });
    return { ...entry, blob: blob.trim() };
  }
}
