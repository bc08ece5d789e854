import { spawnSync } from 'node:child_process';

const copiers: Partial<Record<NodeJS.Platform, string[][]>> = {
  darwin: [['/usr/bin/pbcopy']],
  win32: [[`${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\clip.exe`]],
  linux: [['wl-copy'], ['xclip', '-selection', 'clipboard'], ['xsel', '--input', '--clipboard']],
};

/** Puts text on the clipboard, and tells whether this system has one. */
export function copyToClipboard(text: string): boolean {
  const input = Buffer.from(text, process.platform === 'win32' ? 'utf16le' : 'utf8');
  // pbcopy takes its encoding from the locale.
  const env = { ...process.env, LC_CTYPE: 'UTF-8' };
  return (copiers[process.platform] ?? []).some(
    ([command = '', ...args]) =>
      spawnSync(command, args, { input, env, stdio: ['pipe', 'ignore', 'ignore'], timeout: 2000 })
        .status === 0,
  );
}
