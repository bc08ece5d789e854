import { Position, Range, type Diagnostic } from 'vscode';
import { positionAt, type Finding, type Span } from '../checks/finding';
import { diagnosticAt } from '../../../editor/severity';

export function diagnosticOf(found: Finding): Diagnostic {
  return diagnosticAt(rangeOf(found.source.text, found.span), found);
}

function rangeOf(text: string, [start, end]: Span): Range {
  const at = (offset: number): Position => {
    const { line, column } = positionAt(text, offset);
    return new Position(line - 1, column - 1);
  };
  return new Range(at(start), at(end));
}
