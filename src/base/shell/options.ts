/** A command's arguments, sorted the way that most programs sort them. */
export interface Arguments {
  operands: string[];
  /** The options that were given. */
  names: string[];
  /** Whether any of these options, written as `-f --force`, was given. */
  has(names: string): boolean;
  /** The values given for any of these options. */
  values(names: string): string[];
}

/**
 * `valued` lists the options that take a value, as `-C --git-dir`; `-i?` takes one only if it is
 * attached. With `inOrder`, options end at the first operand, as for a program that runs another.
 */
export function readArguments(args: readonly string[], valued = '', inOrder = false): Arguments {
  const takesValue = new Set(valued.split(/\s+/));
  const options: [name: string, value: string | undefined][] = [];
  let operands: string[] = [];

  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (arg === '--' || (inOrder && !/^-./.test(arg))) {
      operands = operands.concat(args.slice(arg === '--' ? at + 1 : at));
      break;
    }
    if (!/^-./.test(arg)) {
      operands.push(arg);
    } else if (arg.startsWith('--') || takesValue.has(arg)) {
      const [name = '', value] = arg.split(/=(.*)/s);
      options.push([name, value ?? (takesValue.has(name) ? args[++at] : undefined)]);
    } else {
      for (let letter = 1; letter < arg.length && arg[letter] !== '='; letter++) {
        const [name, attached] = [`-${arg.charAt(letter)}`, arg.slice(letter + 1)];
        const takesRest = takesValue.has(name) || takesValue.has(`${name}?`);
        const value = takesValue.has(name) ? attached || args[++at] : attached;
        options.push([name, takesRest ? value : undefined]);
        if (takesRest) break;
      }
    }
  }

  const named = (names: string): typeof options => {
    const wanted = names.split(/\s+/);
    return options.filter(([name]) => wanted.includes(name));
  };
  return {
    operands,
    names: options.map(([name]) => name),
    has: (names) => named(names).length > 0,
    values: (names) => named(names).flatMap(([, value]) => value ?? []),
  };
}

/** A set written as words with spaces between. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
