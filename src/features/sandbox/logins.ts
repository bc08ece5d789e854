import { homedir } from 'node:os';
import path from 'node:path';
import { makePrivateFolder, sandboxFolder } from '../../base/state';
import { readText, writeText } from '../../base/text';
import type { Spec } from '../../core/agent/spec';
import { listsSecret } from '../secrets';

/** Of the open registries, npm's and Ruby's also take releases. These are where their tools sign in. */
const loginFiles = ['.npmrc', '.yarnrc.yml', '.gem/credentials', '.local/share/gem/credentials'];
const loginLine = /^.*(?:_auth|_password|npmAuth|api_key).*$/gm;

/** Without them no script can publish. A release that the user approves runs outside the sandbox. */
export function hideRegistryLogins(spec: Spec): void {
  const { env, hidden, definition, trust } = spec;
  for (const name of loginFiles) {
    const file = path.join(env.HOME ?? homedir(), name);
    const text = readText(file) ?? '';
    const rest = text.replace(loginLine, '');
    if (rest === text || (trust.trusted && definition && listsSecret(definition, file))) continue;
    hidden.paths.push(file);
    if (name !== '.npmrc') continue;
    // npm still needs the rest, such as the address of a mirror.
    const copy = path.join(makePrivateFolder(sandboxFolder()), 'npmrc');
    if (readText(copy) !== rest) writeText(copy, rest);
    env.npm_config_globalconfig = copy;
  }
}
