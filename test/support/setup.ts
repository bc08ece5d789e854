import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';
import { seed } from './seed';

// No test sees the developer's own Claude Code, home or Desks state.
const home = realpathSync(mkdtempSync(path.join(tmpdir(), 'desks-home-')));
for (const name of Object.keys(process.env)) {
  if (/^(CLAUDE|ANTHROPIC|XDG_|DESKS_(?!TEST_))/.test(name))
    Reflect.deleteProperty(process.env, name);
}
Object.assign(process.env, { HOME: home, USERPROFILE: home, DESKS_HOME: path.join(home, 'state') });
afterAll(() => rmSync(home, { recursive: true, force: true }));

fc.configureGlobal({ seed });
