import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Question } from '../../src/core/agent/tool-use';
import { TextInput } from '../frame/text-input';

export interface Given {
  picked: string[];
  own: string;
}

const nothing: Given = { picked: [], own: '' };

export function answerText({ picked, own }: Given = nothing): string {
  return [...picked, own.trim()].filter(Boolean).join(', ');
}

/** One question of a desk's: its options, and room for the user's own words. */
export function QuestionField(props: {
  question: Question;
  given?: Given;
  onChange: (given: Given) => void;
  onSubmit: () => void;
}): VNode {
  const { question, options, multiSelect } = props.question;
  const group = useId();
  const { given: { picked, own } = nothing, onChange } = props;

  const pick = (label: string): void => {
    const toggled = picked.includes(label)
      ? picked.filter((other) => other !== label)
      : [...picked, label];
    onChange(multiSelect ? { picked: toggled, own } : { picked: [label], own: '' });
  };

  return (
    <fieldset>
      <legend class="verbatim">{question}</legend>
      {options.map(({ label, description }) => (
        <label key={label} class="row">
          <input
            {...(multiSelect ? { type: 'checkbox' as const } : { type: 'radio' as const })}
            name={group}
            checked={picked.includes(label)}
            onChange={() => pick(label)}
          />
          <span>
            <strong>{label}</strong> <span class="muted">{description}</span>
          </span>
        </label>
      ))}
      <TextInput
        label={t('Your own answer')}
        value={own}
        onSubmit={props.onSubmit}
        onInput={(text) => onChange({ picked: multiSelect ? picked : [], own: text })}
      />
    </fieldset>
  );
}
