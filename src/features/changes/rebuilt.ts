import { readFileSync } from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { unlessUnreadable } from './copies';

/** Names that only a tool would choose. People call their own folders `build` and `target`, too. */
const toolNames =
  /^(node_modules|__pycache__|\.(next|nuxt|svelte-kit|turbo|parcel-cache|gradle|dart_tool))$/;
/** What Cargo, pytest and others put in a cache, and what Python puts in an environment. */
const toolMarks = ['CACHEDIR.TAG', 'pyvenv.cfg'];

/** Tells which folders need no copy: those that a tool makes again and that `.gitignore` names. */
export class RebuiltFolders {
  private readonly rules = new Map<string, Ignore>();

  constructor(private readonly root: string) {}

  /** Whether to leave out `folder`, which holds `names`. */
  has(folder: string, names: readonly string[]): boolean {
    const isByTool =
      toolNames.test(path.basename(folder)) || toolMarks.some((mark) => names.includes(mark));
    return isByTool && this.isIgnored(folder);
  }

  /** The nearest rule decides. Python's tools put a `.gitignore` of `*` in the folder itself. */
  private isIgnored(folder: string): boolean {
    if (this.rulesIn(folder).ignores('anything')) return true;
    for (let above = folder; above !== this.root;) {
      above = path.dirname(above);
      const { ignored, unignored } = this.rulesIn(above).test(`${path.relative(above, folder)}/`);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  private rulesIn(folder: string): Ignore {
    let rules = this.rules.get(folder);
    if (!rules) {
      const bytes = unlessUnreadable(() => readFileSync(path.join(folder, '.gitignore')));
      rules = ignore({ allowRelativePaths: true }).add(new TextDecoder().decode(bytes));
      this.rules.set(folder, rules);
    }
    return rules;
  }
}
