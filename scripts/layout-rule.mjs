import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

// The ESLint rule that keeps the layout of docs/architecture.md.

const src = path.resolve(import.meta.dirname, '../src');

/** The folders of `src` that each may import, besides itself. The frames may import any. */
const mayImport = {
  base: [],
  core: ['base'],
  agents: ['base', 'core'],
  features: ['base', 'core', 'agents', 'editor', 'cli'],
};

/** These are about Claude Code itself: its installs, plugin, terminal, transcripts, files and API. */
const aboutClaudeCode = ['versions', 'session', 'terminal', 'archive', 'org', 'rehearsal'];

const partsOf = (file) => path.relative(src, file).split(path.sep);

function faultOf(file, specifier) {
  const from = partsOf(file);
  const isOfEditor = from.includes('editor') || from[0] === 'extension.ts';
  if (specifier === 'vscode' && !isOfEditor) return 'Only editor folders import vscode.';
  if (!specifier.startsWith('.')) return undefined;

  const to = partsOf(path.join(path.dirname(file), specifier));
  if (from[0] !== to[0] && mayImport[from[0]]?.includes(to[0]) === false) {
    return `${from[0]} may not import ${to[0]}.`;
  }
  if (from[0] !== 'features') return undefined;
  if (to[0] === 'editor' && !isOfEditor) return "Only a feature's editor folder uses the editor.";
  if (to[0] === 'agents' && to.length > 1 && !aboutClaudeCode.includes(from[1])) {
    return 'Go through office.agent, or agents/index.ts.';
  }
  if (to[0] !== 'features' || to[1] === from[1]) return undefined;
  if (to.length > 2) return `Import ${to[1]} through its index.ts.`;
  return reachedFrom(to[1]).has(from[1]) ? `${to[1]} depends on ${from[1]} in turn.` : undefined;
}

/** The features that this one imports, directly or not. */
function reachedFrom(feature) {
  const reached = new Set([feature]);
  for (const each of reached) for (const used of importedBy(each)) reached.add(used);
  return reached;
}

const imported = new Map();

function importedBy(feature) {
  if (imported.has(feature)) return imported.get(feature);
  const folder = path.join(src, 'features', feature);
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const features = names.flatMap((name) => {
    const file = path.join(folder, name);
    return [...readFileSync(file, 'utf8').matchAll(/(?:from |import\()'(\.\.[^']*)'/g)]
      .map(([, specifier]) => partsOf(path.join(path.dirname(file), specifier)))
      .flatMap(([top, other]) => (top === 'features' ? other : []));
  });
  imported.set(feature, new Set(features));
  return imported.get(feature);
}

export const layout = {
  create(context) {
    const check = ({ source }) => {
      const message = typeof source?.value === 'string' && faultOf(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration': check };
  },
};
