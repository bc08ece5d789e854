import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './project';

const preface = `Desks is under the MIT licence. It bundles the packages below, each under its own terms.

@anthropic-ai/claude-agent-sdk is not open source. It is under Anthropic's commercial terms
(https://code.claude.com/docs/en/legal-and-compliance), which the MIT licence does not replace.
Desks holds no Claude Code binary: it runs the one that you installed.
`;

/** Writes out the licence of every package that the last build bundled. */
export function writeNotices(): void {
  const inputs = JSON.parse(readFileSync(path.join(root, 'dist/inputs.json'), 'utf8')) as string[];
  const folders = inputs.flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  const notices = [...new Set(folders)].map((folder) => noticeOf(path.resolve(root, folder)));
  const text = [preface, ...new Set(notices.sort())].join(`\n${'-'.repeat(80)}\n\n`);
  writeFileSync(path.join(root, 'dist/THIRD-PARTY-NOTICES.txt'), text);
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(path.join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as {
    name: string;
    version: string;
    license?: string;
  };
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (!license && texts.length === 0) throw new Error(`${name} is bundled but states no licence.`);
  return `${[`${name} ${version} (${license ?? 'see below'})`, ...texts.map(read)].join('\n\n')}\n`;
}
