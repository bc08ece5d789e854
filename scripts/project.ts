import { execFileSync } from 'node:child_process';
import path from 'node:path';
import envPaths from 'env-paths';

export const root = path.resolve(import.meta.dirname, '..');

/** Where editors are kept. It is outside the checkout, so that every clone shares them. */
export const cache = process.env.DESKS_TEST_CACHE ?? envPaths('desks', { suffix: '' }).cache;

export const vsixFile = path.join(root, 'desks.vsix');

export function build(): void {
  execFileSync(process.execPath, ['esbuild.mjs'], { cwd: root, stdio: 'inherit' });
}
