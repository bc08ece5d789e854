import { t } from '@vscode/l10n';
import { Fragment, type VNode } from 'preact';
import { Diff } from '../frame/diff';
import { editsIn } from '../frame/edits';
import { FileLink } from '../frame/file-links';
import { Fold } from '../frame/fold';
import { Icon } from '../frame/icon';
import { withoutFolder } from '../frame/page';
import { toolLabel } from '../../src/core/agent/tool-label';
import { fieldsOf, fileIn, leftUnfinished, type ToolEntry } from './tool-entry';

/** An edit of up to so many lines is shown unasked. */
const shortEdit = 12;

export function ToolCall({ entry }: { entry: ToolEntry }): VNode {
  const { tool, summary, input, result, bySubagent } = entry;
  const fields = fieldsOf(input);
  const edits = editsIn(tool, fields);
  const lines = edits.flatMap(({ before, after }) => `${before}\n${after}`.split('\n')).length;
  const file = fileIn(fields ?? {});
  const heading = (
    <>
      <strong title={tool}>{toolLabel(tool)}</strong>
      {file === undefined && <span class="ellipsis">{withoutFolder(summary)}</span>}
      {bySubagent && <span class="tag">{t('subagent')}</span>}
      {!result && <Icon name="loading~spin" label={t('Under way')} />}
      {leftUnfinished(entry) && (
        <>
          <Icon name="warning" color="problemsWarningIcon.foreground" />
          <span>{t('Not done: its check did not pass')}</span>
        </>
      )}
      {result?.isError && (
        <Icon name="error" color="problemsErrorIcon.foreground" label={t('failed')} />
      )}
    </>
  );
  // A file that the call makes can be found only once it has its result.
  const link = file !== undefined && (
    <FileLink key={Boolean(result)} path={file}>
      {withoutFolder(file)}
    </FileLink>
  );
  return (
    <Fold
      class="tool quiet"
      summary={heading}
      beside={link}
      startsOpen={tool !== 'Write' && edits.length > 0 && lines <= shortEdit}
    >
      {edits.map((edit, index) => (
        <Diff key={index} {...edit} />
      ))}
      {edits.length === 0 && (fields ? <Fields fields={fields} /> : <pre>{input}</pre>)}
      {result?.text && (result.isError || edits.length === 0) && <pre>{result.text}</pre>}
    </Fold>
  );
}

function Fields({ fields }: { fields: Record<string, unknown> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(fields).map(([name, value]) => (
        <Fragment key={name}>
          <dt class="muted">{name}</dt>
          <dd class="verbatim">{typeof value === 'string' ? value : JSON.stringify(value)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
