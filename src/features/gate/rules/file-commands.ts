import type { FileEffect } from '../action';
import { findListing } from '../../../base/shell/listing';
import { argumentsOf } from '../../../base/shell/manuals';
import type { Invocation } from '../../../base/shell/read';
import { copyEffects } from './copies';
import { effectsOnListing, effectsOnWord } from './paths';

/** The paths that a common file command would change. */
export function fileCommandEffects(invocation: Invocation): FileEffect[] {
  const { program, args, cwd } = invocation;
  const given = argumentsOf(program, args);
  const { operands } = given;
  const each = (files: string[], how: FileEffect['how'] = 'write'): FileEffect[] =>
    files.flatMap((file) =>
      effectsOnWord(cwd, file, how, how === 'delete' ? `${program} -r` : program),
    );

  switch (program) {
    case 'rm':
      return each(operands, given.has('-r -R --recursive') ? 'delete' : 'remove');
    case 'rimraf':
      return each(operands, 'delete');
    case 'unlink':
    case 'shred':
      return each(operands, 'remove');
    case 'trash':
      return each(operands, 'move');
    case 'mkdir':
      return each(operands, 'make');
    case 'tee':
    case 'touch':
    case 'rmdir':
    case 'sponge':
    case 'truncate':
      return each(operands);
    case 'gzip':
    case 'gunzip':
    case 'bzip2':
    case 'bunzip2':
    case 'xz':
    case 'unxz':
      return given.has('-c --stdout -l --list -t --test') ? [] : each(operands);
    case 'chmod':
    case 'chown':
      // A mode such as `-w` looks like an option.
      return each(operands.slice(given.has('--reference -r -w -x') ? 0 : 1));
    case 'patch': {
      const output = given.values('-o --output');
      return given.has('--dry-run') ? [] : each(output.length > 0 ? output : operands.slice(0, 1));
    }
    case 'cp':
    case 'mv':
    case 'ln':
    case 'install':
    case 'rsync':
    case 'scp':
      return copyEffects(invocation);
    case 'sed':
    case 'gsed':
    case 'perl': {
      if (!given.has('-i --in-place')) return [];
      const hasScript = given.has(program === 'perl' ? '-e -E' : '-e -f --expression --file');
      return each(operands.filter(Boolean).slice(hasScript ? 0 : 1));
    }
    case 'dd':
      return each(args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3)));
    case 'curl':
    case 'sort':
    case 'pandoc':
      return each(given.values('-o --output'));
    case 'wget':
      return each(given.values('-O -P --output-document --directory-prefix'));
    case 'unzip':
      return given.has('-l -p -t -v -Z') ? [] : unpacked(given.values('-d'), invocation);
    case 'tar':
      return tarEffects(invocation);
    case 'find':
      if (!args.includes('-delete')) return [];
      return effectsOnListing(findListing(args, cwd), 'discard', 'find -delete');
    default:
      return [];
  }
}

function tarEffects(invocation: Invocation): FileEffect[] {
  const { program, args, cwd } = invocation;
  // Its first word needs no dash.
  const dashed = args.map((arg, at) => (at === 0 ? arg.replace(/^(?!-)/, '-') : arg));
  const given = argumentsOf(program, dashed);
  if (given.has('-O --to-stdout')) return [];
  if (given.has('-x --extract')) return unpacked(given.values('-C --directory'), invocation);
  const archives = given.has('-c --create -r --append -u --update')
    ? given.values('-f --file')
    : [];
  return archives
    .filter((file) => file !== '-')
    .flatMap((file) => effectsOnWord(cwd, file, 'write', program));
}

/** What an archive holds is not read, so only the folder that it is unpacked in counts. */
function unpacked([folder]: string[], { program, cwd }: Invocation): FileEffect[] {
  return effectsOnWord(cwd, folder ?? '.', folder === undefined ? 'edit' : 'write', program);
}
