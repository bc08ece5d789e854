import { Diagnostic, DiagnosticSeverity, type Range } from 'vscode';

type Severity = keyof typeof severityLooks;

/** A row's icon for each severity. */
export const severityLooks = {
  error: { icon: 'error', color: 'problemsErrorIcon.foreground' },
  warning: { icon: 'warning', color: 'problemsWarningIcon.foreground' },
  info: { icon: 'info', color: 'problemsInfoIcon.foreground' },
};

const levels = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function worstFirst<Found extends { severity: Severity }>(all: readonly Found[]): Found[] {
  return all.toSorted((a, b) => levels[a.severity] - levels[b.severity]);
}

export function diagnosticAt(
  range: Range,
  { rule, severity, message }: { rule: string; severity: Severity; message: string },
): Diagnostic {
  const diagnostic = new Diagnostic(range, message, levels[severity]);
  return Object.assign(diagnostic, { source: 'Desks', code: rule });
}
