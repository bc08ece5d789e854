import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { abilityLabels, plainAbilities, type AbilityTools } from '../../src/core/team/abilities';
import type { Bound } from '../frame/fields';
import { ListField } from '../frame/list-fields';
import { Checkbox } from '../frame/toolkit';

/** A list of tools, as abilities in plain words and then whatever else it holds. */
export function ToolsField(props: Bound<string[]> & { abilities: AbilityTools }): VNode {
  const { value, onChange, abilities, error } = props;
  const labels = abilityLabels();
  const isPlain = (tool: string): boolean =>
    plainAbilities.some((ability) => abilities[ability].includes(tool));
  return (
    <>
      <div class="row wrap checks">
        {plainAbilities.map((ability) => {
          const tools = abilities[ability];
          const others = value.filter((tool) => !tools.includes(tool));
          return (
            <Checkbox
              key={ability}
              checked={others.length < value.length}
              onChange={(isOn) => onChange(isOn ? [...others, ...tools] : others)}
            >
              {labels[ability]}
            </Checkbox>
          );
        })}
      </div>
      <ListField
        label={t('Other tools')}
        placeholder={t('For example: {0}', 'mcp__notion')}
        value={value.filter((tool) => !isPlain(tool))}
        error={error}
        onChange={(others) => onChange([...value.filter(isPlain), ...others])}
      />
    </>
  );
}
