import path from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';
import { scratchFolder, scratchRoot } from './folder';
import { seed } from './seed';

// No test sees the developer's own Claude Code, home or Desks state.
const home = scratchFolder();
for (const name of Object.keys(process.env)) {
  if (/^(CLAUDE|ANTHROPIC|XDG_|DESKS_(?!TEST_))/.test(name))
    Reflect.deleteProperty(process.env, name);
}
Object.assign(process.env, {
  HOME: home.path,
  USERPROFILE: home.path,
  DESKS_HOME: path.join(home.path, 'state'),
  DESKS_STAND_INS_ONLY: '1',
  TMPDIR: scratchRoot,
  TEMP: scratchRoot,
});
afterAll(() => home[Symbol.dispose]());

fc.configureGlobal({ seed });
