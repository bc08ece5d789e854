import type { VNode } from 'preact';
import type { DeskState } from '../../src/core/desk/status';
import { lookOf } from '../../src/editor/desk-look';

interface IconProps {
  /** A codicon's name; `~spin` after it turns it. */
  name: string;
  /** A theme colour's id. */
  color?: string;
  /** What it means, where no text beside it says so. */
  label?: string;
}

export function Icon({ name, color, label }: IconProps): VNode {
  const [codicon = '', motion = ''] = name.split('~');
  const classes = `codicon codicon-${codicon} ${motion}`;
  const style = color ? { color: `var(--vscode-${color.replaceAll('.', '-')})` } : undefined;
  return label ? (
    <span class={classes} style={style} role="img" aria-label={label} title={label} />
  ) : (
    <span class={classes} style={style} aria-hidden="true" />
  );
}

export function StateIcon({ state }: { state: DeskState }): VNode {
  const { icon, color, label } = lookOf(state);
  return <Icon name={icon} color={color} label={label} />;
}

/** A desk's state as its icon and its word. */
export function StateLabel({ state }: { state: DeskState }): VNode {
  const { icon, color, label } = lookOf(state);
  return (
    <span class="row tight">
      <Icon name={icon} color={color} />
      {label}
    </span>
  );
}
