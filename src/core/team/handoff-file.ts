import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { segmentFor } from '../../base/paths';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { resolvePath, type Target } from './imports';
import { mayNameHandoff, mentionsIn, type DeskFile } from './handoff-naming';

/** Where a desk's handoff is. The file may not exist yet. */
export interface HandoffPlace {
  /** A real path. While `source` is `ambiguous`, it is only the first of `candidates`. */
  file: string;
  source: 'field' | 'import' | 'prose' | 'chosen' | 'default' | 'ambiguous';
  isOutside: boolean;
  /** The files that the definition may mean. Empty unless `source` is `ambiguous`. */
  candidates: string[];
}

const choicesSchema = z.object({
  /** What the user chose where a definition was ambiguous. */
  handoffs: z.array(z.object({ desk: z.string(), file: z.string() })).default([]),
  /** Files outside the workspace, and whether the user lets desks have them. */
  outside: z.array(z.object({ file: z.string(), isAllowed: z.boolean() })).default([]),
});

/** The user's answers. They are private, so that no file in the repository can give consent. */
export function choicesStore(folder: string): Store<typeof choicesSchema> {
  return new Store(path.join(stateFolder(folder), 'handoff-choices.json'), choicesSchema);
}

export function isAllowedOutside(folder: string, file: string): boolean | undefined {
  return choicesStore(folder)
    .read()
    .outside.find((choice) => choice.file === file)?.isAllowed;
}

/** Finds a desk's handoff. It reads no handoff, and makes none. */
export function handoffOf(folder: string, desk: DeskFile): HandoffPlace {
  const place = (target: Target, source: HandoffPlace['source']): HandoffPlace => ({
    file: target.file,
    source,
    isOutside: target.isOutside,
    candidates: [],
  });
  const follow = (written: string): Target => resolvePath(folder, desk.file, written);
  const chosen = (): HandoffPlace | undefined => {
    const { handoffs } = choicesStore(folder).read();
    const choice = handoffs.find((each) => each.desk === desk.name);
    return choice && place(follow(choice.file), 'chosen');
  };
  const oneOf = (targets: Target[]): HandoffPlace => {
    const candidates = targets.flatMap((target) =>
      target.status === 'ambiguous' ? target.candidates : [target.file],
    );
    return chosen() ?? { ...place(follow(candidates[0] ?? ''), 'ambiguous'), candidates };
  };

  if (desk.desk.handoff) {
    const target = follow(desk.desk.handoff);
    return target.status === 'ambiguous' ? oneOf([target]) : place(target, 'field');
  }
  const usual = defaultHandoff(desk);
  const mentions = mentionsIn(folder, desk);
  const [first] = mentions;
  // A memory that the desk already has is not given up for a line in its definition.
  const kept = existsSync(usual) ? [follow(usual)] : [];
  if (!first) return (kept.length === 0 ? chosen() : undefined) ?? place(follow(usual), 'default');
  const all = [...kept, ...mentions.map(({ target }) => target)];
  const targets = [...new Map(all.map((target) => [target.file, target])).values()];
  const isSure = targets.length === 1 && mentions.every(({ isClear }) => isClear);
  return isSure ? place(first.target, first.source) : oneOf(targets);
}

/** Whether a definition could name a handoff at all. It costs far less than `handoffOf`. */
export function mayNameOwnHandoff({ desk, body }: DeskFile): boolean {
  return desk.handoff !== undefined || mayNameHandoff(body);
}

export function defaultHandoff({ cwd, ownName }: DeskFile): string {
  return path.join(cwd, 'desks', segmentFor(ownName), 'HANDOFF.md');
}
