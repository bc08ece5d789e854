import type { ComponentChildren, VNode } from 'preact';

interface TabsProps<Name extends string> {
  label: string;
  tabs: readonly { name: Name; content: ComponentChildren }[];
  selected: Name;
  onSelect: (name: Name) => void;
}

/** A row of tabs. Each has the id `tab-NAME`, by which its panel can be labelled. */
export function Tabs<Name extends string>(props: TabsProps<Name>): VNode {
  const { label, tabs, selected, onSelect } = props;
  const switchByKey = ({ key }: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next =
      step && tabs.at((tabs.findIndex(({ name }) => name === selected) + step) % tabs.length);
    if (!next) return;
    onSelect(next.name);
    document.getElementById(`tab-${next.name}`)?.focus();
  };
  return (
    <div class="row" role="tablist" aria-label={label} onKeyDown={switchByKey}>
      {tabs.map(({ name, content }) => (
        <button
          key={name}
          id={`tab-${name}`}
          type="button"
          role="tab"
          aria-selected={name === selected}
          tabIndex={name === selected ? 0 : -1}
          onClick={() => onSelect(name)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}
