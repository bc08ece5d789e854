import { Diagnostic, DiagnosticSeverity, Position, Range } from 'vscode';
import { positionAt, type Finding, type Span } from '../../org/checks/finding';

const severities = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function diagnosticOf({ rule, severity, source, span, message }: Finding): Diagnostic {
  const diagnostic = new Diagnostic(rangeOf(source.text, span), message, severities[severity]);
  return Object.assign(diagnostic, { source: 'Desks', code: rule });
}

export function rangeOf(text: string, [start, end]: Span): Range {
  const at = (offset: number): Position => {
    const { line, column } = positionAt(text, offset);
    return new Position(line - 1, column - 1);
  };
  return new Range(at(start), at(end));
}
