import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { writeNotices } from './notices';
import { root, vsixFile } from './project';

/** Packs the last build into `vsixFile`. */
export function packVsix(): void {
  writeNotices();
  const vsce = path.join(root, 'node_modules/@vscode/vsce/vsce');
  const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
  // The editor shows this page with no way to follow the README's links into the repository.
  const page = '--readme-path=media/extension-page.md';
  execFileSync(process.execPath, [vsce, 'package', ...flags, page, '--out', vsixFile], {
    cwd: root,
    stdio: 'pipe',
  });
}
