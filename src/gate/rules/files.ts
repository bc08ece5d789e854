import { readdirSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { readBytes, withoutBom } from '../../files/text';
import type { Touch } from '../action';
import { readArguments } from '../shell/options';
import type { Invocation } from '../shell/read';
import { isKnown, pathFrom, unknown } from '../shell/words';
import { findCommands } from '../shell/wrappers';

const pattern = /[*?[]/;
const maxMatches = 2000;
const maxTextBytes = 64 * 1024;
const litter = /^(\*\.(py[co]|o|class|tmp|orig|swp)|\.DS_Store|__pycache__|node_modules)$/;

/** The paths that a common file command would change. */
export function fileTouches({ program, args, cwd }: Invocation): Touch[] {
  const each = (files: string[], how: Touch['how'] = 'write'): Touch[] =>
    files.flatMap((file) => touch(cwd, file, how, how === 'delete' ? `${program} -r` : program));
  const valuesOf = (options: string): string[] => readArguments(args, options).values(options);

  switch (program) {
    case 'rm': {
      const given = readArguments(args);
      return each(given.operands, given.has('-r -R --recursive') ? 'delete' : 'write');
    }
    case 'rimraf':
      return each(readArguments(args).operands, 'delete');
    case 'trash':
      return each(readArguments(args).operands, 'move');
    case 'tee':
    case 'touch':
    case 'mkdir':
    case 'rmdir':
    case 'unlink':
    case 'shred':
    case 'sponge':
    case 'truncate':
      return each(readArguments(args, '-m -s -t -d -r').operands);
    case 'chmod':
    case 'chown':
    case 'patch':
      return each(readArguments(args, '-i -p').operands.slice(program === 'patch' ? 0 : 1));
    case 'cp':
    case 'mv':
    case 'ln':
    case 'install':
    case 'rsync':
      return copyTouches(program, args, cwd);
    case 'sed':
    case 'gsed':
    case 'perl': {
      const given = readArguments(args, '-e -f --expression --file');
      if (!given.has('-i --in-place')) return [];
      const operands = given.operands.filter(Boolean);
      return each(operands.slice(given.has('-e -f --expression --file') ? 0 : 1));
    }
    case 'dd':
      return each(args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3)));
    case 'curl':
    case 'sort':
    case 'pandoc':
      return each(valuesOf('-o --output'));
    case 'wget':
      return each(valuesOf('-O -P --output-document --directory-prefix'));
    case 'unzip':
      return each(valuesOf('-d'));
    case 'tar':
      if (/^(-?[a-z]*x|--extract)/.test(args[0] ?? '')) return each(valuesOf('-C --directory'));
      return /^-?(?=[a-z]*c)[a-z]*f$/.test(args[0] ?? '') ? each(args.slice(1, 2)) : [];
    case 'find':
      return findTouches(args, cwd);
    default:
      return [];
  }
}

function copyTouches(program: string, args: string[], cwd: string): Touch[] {
  const intoOption = program === 'rsync' ? '' : '-t --target-directory';
  const given = readArguments(args, `${intoOption} -m -e --exclude --include`);
  const [into] = given.values(intoOption);
  const sources = into === undefined ? given.operands.slice(0, -1) : given.operands;
  const target = into ?? given.operands.at(-1);
  if (target === undefined || sources.length === 0) return [];
  if (program === 'rsync' && given.has('--delete')) {
    return touch(cwd, target, 'discard', 'rsync --delete');
  }

  const from = sources.flatMap((source) => touch(cwd, source, 'move', program));
  const isIntoFolder = target.endsWith('/') || statsOf(pathFrom(cwd, target))?.isDirectory();
  const targets = isIntoFolder
    ? from.map((source) => `${target}/${path.basename(source.path ?? unknown)}`)
    : [target];
  const written = targets.flatMap((file) => touch(cwd, file, 'write', program));
  return program === 'mv' ? [...from, ...written] : written;
}

function findTouches(args: string[], cwd: string): Touch[] {
  const deletes = args.includes('-delete') || findCommands(args).some(([name]) => name === 'rm');
  const names = args.filter((_, at) => /^-i?name$/.test(args[at - 1] ?? ''));
  const isNegated = args.includes('!') || args.includes('-not');
  const isLitter = !isNegated && names.length > 0 && names.every((name) => litter.test(name));
  if (!deletes || isLitter) return [];
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = firstTest > 0 ? args.slice(0, firstTest) : ['.'];
  return roots.flatMap((root) => touch(cwd, root, 'discard', 'find -delete'));
}

/** What a word touches, with file name patterns filled in from the disk. */
export function touch(cwd: string, word: string, how: Touch['how'], rule: string): Touch[] {
  const file = pathFrom(cwd, word);
  if (!isKnown(file)) {
    // The folder of `reports/$name` is known, and tells whose file it is.
    const folder = /^[^\0]*[\\/]/.exec(word)?.[0];
    const inFolder = folder && isKnown(cwd) ? touch(cwd, `${folder}…`, 'write', rule) : [];
    return [{ path: undefined, how, rule }, ...inFolder];
  }
  const files = pattern.test(word) ? matchesOf(file) : [];
  if (files.length > maxMatches) {
    const folder = file.slice(0, file.length - word.length + word.search(pattern));
    return [{ path: path.dirname(`${folder}_`), how: how === 'write' ? 'move' : how, rule }];
  }
  return (files.length > 0 ? files : [file]).map((match) => ({ path: match, how, rule }));
}

function matchesOf(glob: string): string[] {
  const { root } = path.parse(glob);
  let found = [root];
  for (const segment of glob.slice(root.length).split(/[\\/]/).filter(Boolean)) {
    const isMatch = pattern.test(segment) ? picomatch(segment) : undefined;
    found = found.flatMap((folder) => {
      const names = isMatch
        ? namesIn(folder).filter((name) => name === segment || isMatch(name))
        : [segment];
      return names.map((name) => (folder === root ? root : folder + path.sep) + name);
    });
    if (found.length > maxMatches) break;
  }
  return found;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // The shell, too, matches nothing in a folder that it cannot list.
    return [];
  }
}

/** What is at a path, or `undefined` if nothing can be reached there. */
export function statsOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The text of a script, or `undefined` if it is large or cannot be opened. */
export function smallText(file: string): string | undefined {
  try {
    const bytes = readBytes(file, maxTextBytes);
    return bytes && withoutBom(bytes.toString()).replaceAll('\r\n', '\n');
  } catch {
    return undefined;
  }
}
