import { t } from '@vscode/l10n';
import type { BrokenInstall, Install } from './installs';
import { shortcomingOf } from './versions';

/** A Claude Code process, with the version that it reports of itself. */
export interface Running {
  name: string;
  /** `null` until a desk on an older Claude Code has had its first turn. */
  version: string | null;
  pid: number;
  /** A desk, or one of the user's own sessions. */
  kind: 'desk' | 'session';
}

export interface VersionFinding {
  severity: 'error' | 'warning' | 'info';
  message: string;
  /** The desk that a restart would bring up to date. */
  restart?: string;
}

/** What is worth saying about which Claude Code is installed and which really runs. */
export function diagnoseVersions(
  selected: Install,
  installs: readonly (Install | BrokenInstall)[],
  running: readonly Running[],
): VersionFinding[] {
  const findings: VersionFinding[] = [];
  const shortcoming = shortcomingOf(selected.version);
  if (shortcoming) findings.push({ severity: 'warning', message: shortcoming });

  for (const install of installs) {
    if (install.version === null) {
      findings.push({ severity: 'warning', message: install.problem });
    } else if (install.version !== selected.version) {
      const message = t(
        '{0} is Claude Code {1}, but desks use {2}.',
        install.path,
        install.version,
        selected.version,
      );
      findings.push({ severity: 'info', message });
    }
  }
  for (const { name, version, kind } of running) {
    if (version === null || version === selected.version) continue;
    if (kind === 'desk') {
      const message = t(
        '{0} still runs {1}, but {2} is installed now. Restart it.',
        name,
        version,
        selected.version,
      );
      findings.push({ severity: 'warning', message, restart: name });
    } else {
      const message = t(
        'Your session {0} runs {1}, but desks use {2}.',
        name,
        version,
        selected.version,
      );
      findings.push({ severity: 'info', message });
    }
  }
  return findings;
}
