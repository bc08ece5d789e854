import { rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { pluginSettingKeys } from '../../agents/claude/plugin';
import { readText, withoutBom, writeText } from '../../base/text';
import { isRecord, jsonIn } from '../../base/validate';

/**
 * Claude Code reformats the local settings when it installs a plugin, and leaves empty keys when it
 * removes one. If that is all that differs from `before`, the file gets its old bytes back.
 */
export function restoreSettings(file: string, before: string | undefined): void {
  const text = readText(file);
  if (text === undefined || text === before) return;
  const [now, then] = [text, before ?? '{}'].map((json) => jsonIn(withoutBom(json)));
  if (!isRecord(now) || !isRecord(then)) return;

  const isLeftOver = ([key, value]: [string, unknown]): boolean =>
    pluginSettingKeys.includes(key) && !(key in then) && isDeepStrictEqual(value, {});
  const tidied = Object.fromEntries(Object.entries(now).filter((entry) => !isLeftOver(entry)));
  if (!isDeepStrictEqual(tidied, then)) {
    if (Object.entries(now).some(isLeftOver))
      writeText(file, `${JSON.stringify(tidied, undefined, 2)}\n`);
  } else if (before === undefined) rmSync(file);
  else writeText(file, before);
}
