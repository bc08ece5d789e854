import path from 'node:path';
import { readLossyText, withoutBom } from '../../base/text';
import { isRecord, jsonIn } from '../../base/validate';
import { claudeConfigFolder } from '../../core/team/discovery';

/** The `env` of each settings file that applies in a folder. */
export function settingsVariables(cwd: string): Record<string, unknown>[] {
  const files = [
    path.join(claudeConfigFolder(), 'settings.json'),
    path.join(cwd, '.claude', 'settings.json'),
    path.join(cwd, '.claude', 'settings.local.json'),
  ];
  return files.map((file) => objectAt(jsonFile(file), 'env'));
}

/** Claude Code passes over a file that it cannot read, and so does this. */
function jsonFile(file: string): unknown {
  try {
    return jsonIn(withoutBom(readLossyText(file) ?? ''));
  } catch {
    return undefined;
  }
}

/** What a JSON file has under these keys, if anything. */
export function settingAt({ file, keys }: { file: string; keys: readonly string[] }): unknown {
  return keys.reduce((at, key) => (isRecord(at) ? at[key] : undefined), jsonFile(file));
}

function objectAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const found = keys.reduce((at, key) => (isRecord(at) ? at[key] : undefined), value);
  return isRecord(found) ? found : {};
}
