import { cpSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runGit } from '../src/base/git';
import { definitionText, fileNameOf } from '../src/features/org/draft';
import { templateDrafts } from '../src/features/org/templates/teams';
import type { Language } from '../src/features/org/templates/wording';
import { root } from './project';

const sample = path.join(root, 'sample');
const translations = path.join(sample, 'translations');

/** Copies the sample team to `folder`, as a git repository with one commit. */
export async function layOutSample(folder: string, language: Language = 'en'): Promise<void> {
  cpSync(sample, folder, { recursive: true, filter: (file) => file !== translations });
  if (language !== 'en') {
    cpSync(path.join(translations, language), folder, { recursive: true });
    for (const draft of templateDrafts('flat', language)) {
      const file = path.join(folder, '.claude/agents', fileNameOf(draft));
      writeFileSync(file, definitionText(draft, language));
    }
  }
  // The user's own hooks, signing key and templates have no part in a throwaway repository.
  const env = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  for (const args of [
    ['init', '--initial-branch=main'],
    ['config', 'user.name', 'Tea shop'],
    ['config', 'user.email', 'shop@example.invalid'],
    ['add', '--all'],
    ['commit', '--message=Open the tea shop'],
  ]) {
    await runGit(folder, args, { env });
  }
}
