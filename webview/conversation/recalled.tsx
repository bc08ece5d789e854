import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Recalled } from '../../src/core/desk/entry';
import { FileLink } from '../frame/file-links';
import { Fold } from '../frame/fold';

/** The passages of the past that a desk got with a message. */
export function RecalledPassages({ recalled }: { recalled: Recalled[] }): VNode {
  return (
    <Fold class="quiet" summary={t('Recalled from the past ({0})', recalled.length)}>
      {recalled.map(({ day, text, file }) => (
        <p key={text} class="verbatim">
          {text}
          <br />
          <span class="muted">
            {day && `${day} · `}
            <FileLink path={file} />
          </span>
        </p>
      ))}
    </Fold>
  );
}
