import type { Action } from '../action';
import { argumentsOf } from '../../../base/shell/manuals';
import type { Arguments } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';
import { isKnown, unknown } from '../../../base/shell/words';

const loopback = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const paymentHost =
  /(^|\.)(stripe|paypal|tosspayments|iamport|portone|kakaopay|paypay|squareup|adyen|wise|coinbase|binance|upbit|bithumb|bitflyer|alpaca)\.|(^|\.)pay\.jp$/;
const changing = /^(post|put|patch|delete|\0)/i;
/** Addresses at which a POST only looks something up, signs in, or has a text or picture made. */
const lookUpPath =
  /(\/(search|scrape|translate|translation|chat\/completions|embeddings)|:(run\w*Report|generateContent)|\/(databases|data_sources|searchAnalytics)(\/[^/]+)?\/query|\/datalab\/[\w/]{1,100}|oauth2?\b.{0,100}\/token)(\?|$)/;
const lookUpHost =
  /^(api\.(openai|anthropic|perplexity|mistral|groq|stability|elevenlabs|replicate|remove)\.(com|ai|io|bg)|api(-free)?\.deepl\.com|(translation|vision|texttospeech|speech|generativelanguage)\.googleapis\.com)$/;
/** Where those services keep what they are given. */
const storingPath = /\/(files|uploads?|fine_tuning|vector_stores|batches|voices|document)\b/;
const changesData = /mutation|\b(delete|drop|truncate|update|insert|alter)\s/i;
/** Services at which a GET sends. */
const sendsByAddress = /\/send(Message|Photo|Document)\?/;
export const remotePath = /^(?:\w+:\/\/)?(?:[^/@:]+@)?([^/:]{2,}|\0):/;
const onlyLooks =
  /^(cd|ls|cat|tail|head|grep|wc|df|du|ps|free|uptime|whoami|hostname|uname|date|pwd|true|journalctl|git (log|status|diff|show)|docker( compose)? (ps|logs)|systemctl status)( [^;&|<>`$\n\0]*)?$/;

const curlBody =
  '-d --data --data-raw --data-binary --data-ascii --data-urlencode --json -F --form --form-string -T --upload-file';
const wgetBody = '--post-data --post-file --body-data --body-file';

/** Uploads and posts by the general network tools. What stays on this machine is not held. */
export function networkActions({ program, args }: Invocation): Action[] {
  const given = argumentsOf(program, args, program === 'ssh');
  switch (program) {
    case 'curl': {
      const urls = [...given.operands, ...given.values('--url')];
      if (!curlSends(given, urls)) return [];
      // A mail server's name does not tell who gets the mail.
      const isMail = given.has('--mail-rcpt');
      return sendsTo(program, urls).map((sent) =>
        isMail ? { kind: 'send', rule: program } : sent,
      );
    }
    case 'wget': {
      const sends = given.has(wgetBody) || changing.test(given.values('--method').join());
      return sends ? sendsTo(program, given.operands) : [];
    }
    case 'http':
    case 'https':
    case 'xh': {
      const { operands } = given;
      const [method = '', url = '', ...items] = /^[a-z]+$/i.test(operands[0] ?? '')
        ? operands
        : ['', ...operands];
      const hasBody = given.has('--raw') || items.some((item) => /^[^=:]+(:?=(?!=)|@)/.test(item));
      const verb = method || (hasBody ? 'POST' : 'GET');
      const hasFile = items.some((item) => /^[^=:]+=?@/.test(item));
      const sends = changing.test(verb) && !(/^post$/i.test(verb) && isLookUp(url) && !hasFile);
      return sends ? sendsTo(program, [url.replace(/^:/, 'localhost:')]) : [];
    }
    case 'scp':
    case 'rsync': {
      const target = given.operands.at(-1) ?? '';
      const host = remotePath.exec(target)?.[1];
      if (!host || given.has('-n --dry-run --list-only')) return [];
      const place = isKnown(target) && { destination: target };
      const deletes: Action[] = [{ kind: 'delete', rule: 'rsync --delete', ...place }];
      return [...sendsTo(program, [host]), ...(isMirroring(given) ? deletes : [])];
    }
    case 'ssh': {
      const [host, ...command] = given.operands;
      if (!host || given.has('-G -N') || host.startsWith('git@')) return [];
      const steps = command
        .join(' ')
        .replaceAll('2>&1', '')
        .split(/&&|[;|]/);
      if (steps.every((step) => onlyLooks.test(step.trim()))) return [];
      return sendsTo(program, [host]).map((action) => ({ ...action, kind: 'deploy' }));
    }
    case 'nc':
    case 'ncat':
    case 'sftp':
    case 'ftp':
    case 'lftp':
      if (program.startsWith('nc') && given.has('-z -l')) return [];
      return sendsTo(program, given.operands.slice(0, 1));
    case 'mail':
    case 'mailx':
    case 'mutt':
    case 'neomutt':
    case 'sendmail':
    case 'msmtp':
    case 'swaks': {
      if (program.startsWith('mail') && given.has('-H')) return [];
      const to = given.operands.join(', ');
      // Any other option may add recipients: a copy, a header, or those that the text names.
      const isComplete = given.names.every((name) => /^(-[sfrAiv]|--subject)$/.test(name));
      const isCertain = to !== '' && isKnown(to) && isComplete;
      return [{ kind: 'send', rule: program, ...(isCertain && { destination: to }) }];
    }
    default:
      return [];
  }
}

/** Whether rsync deletes what the source lacks, at whichever point of the transfer. */
export function isMirroring({ names }: Arguments): boolean {
  return names.some((name) => /^--del(ete|$)/.test(name));
}

function curlSends(given: Arguments, urls: string[]): boolean {
  const hasBody = given.has(curlBody) && !given.has('-G --get');
  const method = given.values('-X --request').at(-1) ?? (hasBody ? 'POST' : 'GET');
  if (!hasBody && !changing.test(method)) return urls.some((url) => sendsByAddress.test(url));
  if (!/^post$/i.test(method) || given.has('-T --upload-file') || urls.length === 0) return true;
  if (given.values('-F --form').some((field) => /^[^=]*=[@<]/.test(field))) return true;
  const body = given.values(curlBody).join();
  const isHarmless = /^\s*\{/.test(body) && isKnown(body) && !changesData.test(body);
  const queries = /^\s*\{\s*"query"/.test(body) ? /graphql|\/query(\?|$)/ : /\/query(\?|$)/;
  return !urls.every((url) => isLookUp(url) || (isHarmless && queries.test(url)));
}

/** Whether a POST to this address changes nothing and reaches nobody. */
export function isLookUp(url: string): boolean {
  return lookUpPath.test(url) || (lookUpHost.test(hostOf(url) ?? '') && !storingPath.test(url));
}

function sendsTo(rule: string, urls: string[]): Action[] {
  return (urls.length > 0 ? urls : [unknown]).flatMap((url): Action[] => {
    const host = hostOf(url);
    if (host === undefined) return [{ kind: 'send', rule }];
    if (loopback.test(host)) return [];
    return [{ kind: paymentHost.test(host) ? 'payment' : 'send', rule, destination: host }];
  });
}

function hostOf(url: string): string | undefined {
  const host = /^(?:\w+:\/\/)?(?:[^/?#]*@)?(\[[^\]]*\]|[^/:?#]+)/.exec(url)?.[1];
  return host && isKnown(host) ? host.toLowerCase() : undefined;
}
