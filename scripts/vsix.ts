import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { writeNotices } from './notices';
import { root, vsixFile } from './project';

/** Packs the last build into `vsixFile`. */
export function packVsix(): void {
  writeNotices();
  const vsce = path.join(root, 'node_modules/@vscode/vsce/vsce');
  const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
  execFileSync(process.execPath, [vsce, 'package', ...flags, '--out', vsixFile], {
    cwd: root,
    stdio: 'pipe',
  });
}
