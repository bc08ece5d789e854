import { effects, type Effects } from '../action';

const actsAsUser =
  /\bDESKS_(DESK|HOME)\b|\b(desks|cli\.js)\b[^\n;]{0,200}?\b((gate|approvals)\W{1,4}(approve|deny|revoke|gatekeeper)|trust\b)/;

/**
 * For a text that is not Bash, such as inline code. What it does is left to the sandbox, but it may
 * name neither the private state nor the user's own commands.
 */
export function unreadEffects(source: string): Effects {
  return effects({
    mentions: source.match(/(?<![\w.:/])(?:[A-Za-z]:[\\/]|\/)[^\s'"`;,()\0]+/g) ?? [],
    impersonates: actsAsUser.test(source),
  });
}
