import { effects, type Action, type Effects, type Kind } from '../action';
import { touch } from './touch';
import { isLookUp } from './network';

const webRequest =
  /\b(requests|httpx|axios)\.(post|put|patch|delete)\b|\bmethod\W{1,4}(post|put|patch|delete)\b/i;

/** Gated words in program code, where a bare "push" or "release" is everyday vocabulary. */
const inCode: [Kind, RegExp][] = [
  [
    'force-push',
    /\bgit\b[^\n;]{0,80}?[\s'"]push\b[^\n;]{0,80}?[\s'"](-f\b|--force|--delete|\+\w)/i,
  ],
  ['push', /\bgit\b[^\n;]{0,80}?[\s'"]push\b(?!-)|\b(origin|remote|git)(\(\))?\.push\(/i],
  [
    'publish',
    /\b(npm|pnpm|yarn|cargo|twine|docker|gh)\W{1,6}(publish|upload|push|release\W+create)\b/i,
  ],
  ['deploy', /\b(vercel|netlify|wrangler|firebase|terraform|kubectl)\W{1,6}(deploy|apply|prod)\b/i],
  [
    'payment',
    /\bstripe\.[\w.]{1,60}\.(create|confirm|capture)\b|\b(create|place|submit)_?order\(/i,
  ],
  ['send', webRequest],
  ['send', /\b(smtplib|nodemailer|sendmail|send-mailmessage|upload_file|put_object)\b/i],
  [
    'send',
    /\b(create_tweet|chat[._]postMessage|send_?(email|message|sms))\(|\b(emails|messages\(\))\.send\(/i,
  ],
  ['send', /\bapp(lication)? "(Mail|Messages|Microsoft Outlook)"[^]{0,5000}?\bsend\b/i],
  ['schedule', /\b(crontab|schtasks|launchctl|register-scheduled(task|job))\b/i],
  [
    'delete',
    /\b(rmtree|rm_rf|rimraf)\b|\brm\W{1,4}-\w{0,3}r|\brm(dir)?(Sync)?\([^)]{0,200}recursive|\breset\W{1,4}--hard|\bgit\W{1,4}clean\b/i,
  ],
];

/** Further gated words in a command line that could not be read. */
const inCommands: [Kind, RegExp][] = [
  ['force-push', /\bpush\b[^\n;]{0,80}?\s(-f\b|--force)/i],
  ['push', /(?<![.\w-])push\b(?!-)/i],
  ['publish', /(?<![\w-])(publish|release(?=\s+create|\.\w))\b/i],
  ['deploy', /\bdeploy\b/i],
  [
    'send',
    /\b(upload|scp)\b|\s(-X|--request)\s*(post|put|patch|delete)\b|\bcurl\b[^\n;]{0,200}?\s(-[dFT]|--data\S*|--json)\s|\s-(body|infile)\b/i,
  ],
  ['payment', /\b(pay|payment|payout|refund)\b/i],
  [
    'delete',
    /\b(remove-item|ri|rm|del|rd|rmdir)\b[^\n;|]{0,200}?\s(-r\w*|\/s)\b|-recurse\b[^\n;]{0,200}?\|\s*remove-item/i,
  ],
  ['team', /\s-e(nc|ncodedcommand)\s|^-e(nc|ncodedcommand)\s|\bGIT_CONFIG_COUNT\b/i],
];

const writtenFile =
  /\bopen\(\s*['"]([^'"\n]{1,500})['"]\s*,\s*(?:mode=)?['"][wax]|\b(?:(?:write|append)File(?:Sync)?|unlink(?:Sync)?|os\.remove|to_csv|File\.write)\(\s*['"]([^'"\n]{1,500})['"]|\bPath\(['"]([^'"\n]{1,500})['"]\)\.(?:write_|unlink)/g;
const writtenByCommand =
  /(?:\b(?:set-content|add-content|out-file|new-item|remove-item)\s+(?:-\w*path\s+)?|-destination\s+|\s>>?\s*)(?:"([^"\n]+)"|'([^'\n]+)'|([^\s;|&$-][^\s;|]*))/gi;
const actsAsUser =
  /\bDESKS_(DESK|HOME)\b|\b(desks|cli\.js)\b[^\n;]{0,200}?\b((gate|approvals)\W{1,4}(approve|deny|revoke|gatekeeper)|trust\b)/;

/** What a text that cannot be read as Bash shows: PowerShell, inline code, a computed command. */
export function unreadEffects(source: string, isCode: boolean, cwd: string): Effects {
  const files = [...source.matchAll(isCode ? writtenFile : writtenByCommand)].map((match) =>
    (match[1] ?? match[2] ?? match[3] ?? '').replaceAll('\\', '/'),
  );
  return effects({
    actions: shownBy(isCode ? inCode : [...inCode, ...inCommands], source),
    touches: files.flatMap((file) => touch(cwd, file, 'write', 'code')),
    mentions: source.match(/(?<![\w.:/])(?:[A-Za-z]:[\\/]|\/)[^\s'"`;,()\0]+/g) ?? [],
    impersonates: actsAsUser.test(source),
  });
}

/** What the code of a script file sends or pays. Git stops its pushes, and its files are its own affair. */
export function outwardInCode(source: string): Action[] {
  return shownBy(
    inCode.filter(([kind]) => kind === 'send' || kind === 'payment'),
    source,
  );
}

function shownBy(signs: [Kind, RegExp][], source: string): Action[] {
  const actions = new Map<Kind, Action>();
  for (const [kind, words] of signs) {
    const shown = words.exec(source)?.[0].trim();
    if (!shown || actions.has(kind) || (words === webRequest && reachesNobody(source))) continue;
    actions.set(kind, { kind, rule: `"${shown.slice(0, 60)}"` });
  }
  if (actions.has('force-push')) actions.delete('push');
  return [...actions.values()];
}

/** Whether all web requests stay on this machine, or each has an address that only looks up. */
function reachesNobody(source: string): boolean {
  const requests = [...source.matchAll(new RegExp(webRequest, 'gi'))];
  const addressAt = (index: number): string =>
    /^[\w.]+\([^,'"`)]*['"`]([^'"`]*)/.exec(source.slice(index, index + 500))?.[1] ?? '';
  if (requests.every(({ index }) => isLookUp(addressAt(index)))) return true;

  const urls = source.match(/https?:\/\/[^\s'"`]*/g) ?? [];
  const outside = urls.filter((url) => !/^\w+:\/\/(localhost|127\.0\.0\.1)([:/]|$)/.test(url));
  if (outside.length === 0) return urls.length > 0;
  return outside.every(isLookUp) && requests.length <= urls.length;
}
