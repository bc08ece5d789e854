import path from 'node:path';
import { expect, test } from 'vitest';
import { readText } from '../../../src/base/text';
import { restoreSettings } from '../../../src/features/session/settings-backup';
import { scratchFolder } from '../../support/folder';

const leftOver = { enabledPlugins: {}, extraKnownMarketplaces: {} };

function restored(before: string | undefined, now: object) {
  using folder = scratchFolder({ 'settings.json': JSON.stringify(now) });
  restoreSettings(path.join(folder.path, 'settings.json'), before);
  return readText(path.join(folder.path, 'settings.json'));
}

test('settings get their old bytes back, and a file that was not there goes', () => {
  const before = '\uFEFF{\r\n    "model": "opus"\r\n}';
  expect(restored(before, { ...leftOver, model: 'opus' })).toBe(before);
  expect(restored(undefined, leftOver)).toBeUndefined();
});

test('what the user changed while connected stays', () => {
  const changed = { model: 'haiku', enabledPlugins: { 'other@market': true } };
  expect(JSON.parse(restored('{"model":"opus"}', { ...leftOver, ...changed })!)).toEqual(changed);
});
