import { argumentsOf } from '../../../base/shell/manuals';
import { wordSet, type Arguments } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';
import { isKnown, unknown } from '../../../base/shell/words';
import { exactly, type Action } from '../action';

const loopback = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const paymentHost = /(^|\.)(stripe|paypal|tosspayments|portone|kakaopay|paypay|squareup|adyen)\./;
const mailers = wordSet('mail mailx mutt neomutt sendmail msmtp swaks');
const bodyOption = /^(-[dFT]|--(data|form|json|upload-file|post-|body-)\S*)$/;
export const remotePath = /^(?:\w+:\/\/)?(?:[^/@:]+@)?([^/:]{2,}|\0):/;

/** The well-known commands that name where they send, so that an approval can follow that. */
export function sendingActions(invocation: Invocation): Action[] {
  const { program, args } = invocation;
  const given = argumentsOf(program, args);
  if (program === 'curl' || program === 'wget') return webRequests(program, given);
  if (program === 'scp' || program === 'rsync') return uploads(invocation, given);
  if (!mailers.has(program)) return [];
  const to = given.operands.join(', ');
  // Any other option may add recipients: a copy, a header, or those that the text names.
  const isComplete = given.names.every((name) => /^(-[sfrAiv]|--subject)$/.test(name));
  const isCertain = to !== '' && isKnown(to) && isComplete;
  return [{ kind: 'send', rule: program, ...(isCertain && { destination: to }) }];
}

/** Whether rsync deletes what the source lacks, at whichever point of the transfer. */
export function isMirroring({ names }: Arguments): boolean {
  return names.some((name) => /^--del(ete|$)/.test(name));
}

function webRequests(program: string, given: Arguments): Action[] {
  const options = given.names.filter((name) => program === 'curl' || name.startsWith('--'));
  const hasBody = options.some((name) => bodyOption.test(name)) && !given.has('-G --get');
  const named = given.values('-X --request --method').at(-1)?.toUpperCase();
  const method = named ?? (hasBody ? 'POST' : 'GET');
  if (!hasBody && /^(GET|HEAD|OPTIONS)$/.test(method)) return [];
  // An operand that no address could be is the value of an option.
  const urls = given.operands.filter((word) => /^[^\s]*([.:\0]|localhost)/.test(word));
  const isCertain = isKnown(method) && !given.has('--mail-rcpt');
  const scope = method === 'POST' ? undefined : `${program} ${method}`;
  return sendsTo(program, urls).map(({ kind, rule, destination }) =>
    isCertain ? { kind, rule, destination, scope } : { kind, rule },
  );
}

function uploads(invocation: Invocation, given: Arguments): Action[] {
  const { program, args } = invocation;
  if (given.has('-n --dry-run --list-only')) return [];
  // A remote source has another path after it.
  const target = args.find(
    (arg, at) =>
      given.operands.includes(arg) && remotePath.test(arg) && /^(-|$)/.test(args[at + 1] ?? ''),
  );
  if (target === undefined || target === given.operands[0]) return [];
  const deletion: Action = { kind: 'delete', rule: 'rsync --delete', ...exactly(invocation) };
  return [...sendsTo(program, [target]), ...(isMirroring(given) ? [deletion] : [])];
}

function sendsTo(rule: string, urls: string[]): Action[] {
  return (urls.length > 0 ? urls : [unknown]).flatMap((url): Action[] => {
    const host = /^(?:\w+:\/\/)?(?:[^/?#]*@)?(\[[^\]]*\]|[^/:?#]+)/.exec(url)?.[1]?.toLowerCase();
    if (host === undefined || !isKnown(host)) return [{ kind: 'send', rule }];
    if (loopback.test(host)) return [];
    return [{ kind: paymentHost.test(host) ? 'payment' : 'send', rule, destination: host }];
  });
}
