import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

const namedImport = /^import \{([^}]+)\} from '(\.[^']*)';/gm;
const reExport = /^export \{([^}]+)\} from '(\.[^']*)';/gm;
const namesIn = (list) => list.split(',').flatMap((name) => name.trim() || []);

/**
 * An esbuild plugin that takes each name past an `index.ts`, from the file that has it. Otherwise a
 * short command would run all that the index exports, and lose its lead over its peers.
 */
export const directImports = {
  name: 'direct-imports',
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]src[\\/].*\.ts$/ }, ({ path: file }) => {
      const contents = readFileSync(file, 'utf8').replace(namedImport, (whole, list, from) => {
        const index = path.join(path.dirname(file), from, 'index.ts');
        if (!existsSync(index)) return whole;
        const exports = [...readFileSync(index, 'utf8').matchAll(reExport)];
        const direct = (name) => {
          const own = exports.find(([, listed]) => namesIn(listed).includes(name.split(' ')[0]));
          return `import { ${name} } from '${own ? `${from}/${own[2]}` : from}';`;
        };
        const values = namesIn(list).filter((name) => !name.startsWith('type '));
        return values.map(direct).join('');
      });
      return { contents, loader: 'ts' };
    });
  },
};
