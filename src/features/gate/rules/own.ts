import picomatch from 'picomatch';
import { readShell, type Invocation } from '../../../base/shell/read';
import { caseless } from '../../../base/unicode';
import type { Action } from '../action';
import type { OwnRule } from '../config';

/** The rules that `desks.json` adds, ready to match. */
export class OwnRules {
  private readonly commands;
  private readonly tools;

  constructor(rules: readonly OwnRule[] = []) {
    const actionOf = ({ name, kind, command, tool }: OwnRule): Action => {
      const rule = name ?? command ?? tool ?? '';
      return { kind, rule, destination: rule };
    };
    this.tools = rules.flatMap((rule) =>
      rule.tool ? [{ action: actionOf(rule), isMatch: matcher(rule.tool) }] : [],
    );
    this.commands = rules.flatMap((rule) => {
      // Read as a command, so that `python scripts/trade.py` also catches `./trade.py`.
      const wanted = readShell(rule.command ?? '', { cwd: '', env: {} }).invocations.at(-1);
      if (!wanted) return [];
      const stem = stemOf(wanted.program);
      const args = wanted.args.filter((arg) => arg !== '*' && arg !== 'run').map(matcher);
      return [{ action: actionOf(rule), stem, isProgram: matcher(stem), args }];
    });
  }

  forInvocation({ program, args }: Invocation): Action[] {
    if (this.commands.length === 0) return [];
    // `python -m scripts.trade` runs trade.py.
    const names = [stemOf(program), program.slice(program.lastIndexOf('.') + 1)];
    // `--mode=live` is also `--mode live`.
    const words = args.flatMap((arg) => (arg.startsWith('-') ? [arg, ...arg.split('=')] : arg));
    return this.commands
      .filter((rule) => names.some(rule.isProgram) && rule.args.every((isArg) => words.some(isArg)))
      .map(({ action }) => action);
  }

  forUnread(source: string): Action[] {
    const text = caseless(source);
    return this.commands
      .filter(({ stem }) => stem.split('*').every((part) => text.includes(part)))
      .filter(({ args }) => args.every((isArg) => text.split(/[\s'",()[\]]+/).some(isArg)))
      .map(({ action }) => action);
  }

  forTool(tool: string): Action[] {
    return this.tools.filter(({ isMatch }) => isMatch(tool)).map(({ action }) => action);
  }
}

function stemOf(program: string): string {
  return program.normalize().replace(/\.(py|sh|[cm]?[jt]s|rb|pl|php|ps1|bat)$/, '');
}

function matcher(glob: string): (text: string) => boolean {
  const isMatch = picomatch(glob.normalize() || '""', { nocase: true, dot: true, bash: true });
  return (text) => isMatch(text.normalize());
}
