import { rmSync } from 'node:fs';
import path from 'node:path';
import { pathKey, shortHash } from '../../base/paths';
import { makePrivateFolder, privateMode } from '../../base/state';
import { writeText } from '../../base/text';

/**
 * Long files as plain text, for desks to read in parts. A desk knows a copy by a name beside the
 * original, where no file is: the folder stays clean, and no other desk gets to see the text.
 */
export class TextCopies {
  private readonly byName = new Map<string, string>();

  constructor(private readonly folder: string) {
    this.clear();
  }

  /** Gives the name by which `desk` can read `text`. */
  add(desk: string, original: string, text: string): string {
    const name = `${original}.as-text`;
    const copy = path.join(makePrivateFolder(this.folder), `${shortHash(keyOf(desk, name))}.txt`);
    writeText(copy, text, privateMode);
    this.byName.set(keyOf(desk, name), copy);
    return name;
  }

  find(desk: string, name: string): string | undefined {
    return this.byName.size > 0 ? this.byName.get(keyOf(desk, name)) : undefined;
  }

  clear(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

function keyOf(desk: string, name: string): string {
  return JSON.stringify([desk, pathKey(name)]);
}
