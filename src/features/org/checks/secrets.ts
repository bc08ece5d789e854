import { t } from '@vscode/l10n';
import type { Desk } from '../../../core/team/team';
import { deskValueSpan } from './fields';
import { finding, type Finding, type Source } from './finding';

/** `missing` are the entries of `desk.secrets` that are no variable's name and name no file. */
export function secretFindings(desk: Desk, source: Source, missing: readonly string[]): Finding[] {
  return missing.map((written) => {
    // The entry may be the key itself, so the message does not repeat it.
    const message = written.includes('=')
      ? t('"desk.secrets" takes the name of a variable, without its value. Take the value out.')
      : t(
          'Entry {0} of "desk.secrets" is no variable name, and names no file. It protects nothing.',
          (desk.desk.secrets?.indexOf(written) ?? 0) + 1,
        );
    const severity = written.includes('=') ? 'error' : 'warning';
    return finding('secret', source, deskValueSpan(source.text, 'secrets', written), message, {
      severity,
    });
  });
}
