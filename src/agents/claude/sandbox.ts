import type { Stats } from 'node:fs';
import type { Settings } from '@anthropic-ai/claude-agent-sdk/core';
import { isRecord } from '../../base/validate';
import type { Spec } from '../../core/agent/spec';
import { hiddenFromCommands } from './own-keys';

type Sources = readonly { source: string; settings: Settings }[];

/** A spec's sandbox in Claude Code's terms. The lists of the user's own settings are added to these. */
export function sandboxSettings(spec: Spec, sources: Sources): Settings['sandbox'] {
  const { sandbox, hidden } = spec;
  if (!sandbox) return undefined;
  const widening = wideningIn(sources);
  return {
    enabled: true,
    failIfUnavailable: true,
    // Nothing else makes Claude Code pass over a repository's sandbox settings.
    ...(widening && widening !== sandbox.approvedWidening && { allowUnsandboxedCommands: false }),
    filesystem: {
      allowWrite: sandbox.writable,
      denyWrite: sandbox.readOnly,
      denyRead: hidden.paths,
    },
    network: { allowedDomains: sandbox.hosts },
    credentials: {
      envVars: hiddenFromCommands(spec).map((name) => ({ name, mode: 'deny' })),
    },
  };
}

/** Keys that can only narrow the sandbox, or that Desks overrides. Any other counts as widening. */
const narrowing =
  /^(enabled|failIfUnavailable|autoAllowBashIfSandboxed|allowUnsandboxedCommands|credentials|ask|deny.*|deniedDomains)$/;

/** What the folder's own settings files would open, as text for the user to approve. */
export function wideningIn(sources: Sources): string | undefined {
  const blocks = sources
    .filter(({ source }) => source === 'project' || source === 'local')
    .map(({ settings }) => withoutNarrowing(settings.sandbox))
    .filter((block) => block !== undefined);
  return blocks.map((block) => JSON.stringify(block, undefined, 2)).join('\n') || undefined;
}

function withoutNarrowing(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value : undefined;
  if (!isRecord(value)) return value === false ? undefined : value;
  const kept = Object.entries(value)
    .map(
      ([key, inner]) => [key, narrowing.test(key) ? undefined : withoutNarrowing(inner)] as const,
    )
    .filter(([, inner]) => inner !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** On Linux, each of these that a working folder lacks is a placeholder while a command runs. */
export const placeholderNames = [
  ...['.bash_profile', '.bashrc', '.profile', '.zprofile', '.zshrc', '.ripgreprc'],
  ...['.gitconfig', '.gitmodules', '.idea', '.vscode', '.mcp.json'],
];

/** How a placeholder looks from outside the sandbox: empty, and read-only. */
export function isPlaceholder(stats: Stats): boolean {
  return stats.isFile() && stats.size === 0 && (stats.mode & 0o222) === 0;
}
