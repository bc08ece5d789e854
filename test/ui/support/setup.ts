import { findChromium } from '../../../scripts/editors/chromium';
import { findCodeServer, installInCodeServer } from '../../../scripts/editors/code-server';
import { vsixFile } from '../../../scripts/project';
import { scratchFolder } from '../../support/folder';

/** Installs the .vsix once. Each editor starts from a copy of that profile's extensions. */
export default async function setup() {
  const profile = scratchFolder();
  const prefix = await findCodeServer();
  installInCodeServer({ prefix, profile: profile.path, env: { HOME: profile.path } }, vsixFile);
  process.env.DESKS_TEST_PROFILE = profile.path;
  process.env.DESKS_TEST_CHROMIUM = findChromium();
  return () => profile[Symbol.dispose]();
}
