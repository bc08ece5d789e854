import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { describeExtension } from './contributions';
import { languages, translationFiles, translationsInto } from './translations';

// `npx tsx scripts/l10n.ts [WORD...]` lists what is wrong, in the files whose path has one of the words.

export interface Finding {
  file: string;
  problem: string;
}

/** Strings with no translation, translations with no string or with a rival, and placeholders that differ. */
export function checkTranslations(): Finding[] {
  const { used, findings } = usedStrings();
  for (const language of languages) {
    const known = translationsInto(language);
    for (const [text, files] of used) {
      if (known.has(text)) continue;
      const problem = `missing in ${language}: ${JSON.stringify(text)}`;
      findings.push(...[...files].map((file) => ({ file, problem })));
    }
    for (const [file, translations] of translationFiles(language)) {
      for (const [text, translation] of Object.entries(translations)) {
        const quoted = JSON.stringify(text);
        if (!used.has(text)) findings.push({ file, problem: `unused: ${quoted}` });
        else if (translation !== known.get(text))
          findings.push({ file, problem: `translated otherwise in another file: ${quoted}` });
        else if (!translation.trim() || placeholders(text) !== placeholders(translation)) {
          findings.push({ file, problem: `empty, or its placeholders differ: ${quoted}` });
        }
      }
    }
  }
  return findings;
}

/** `{0}`, `$(icon)` and the targets of links must all survive translation. */
function placeholders(text: string): string {
  return [...new Set(text.match(/\{\w+\}|\$\([\w~-]+\)|\]\([^)]+\)/g))].sort().join();
}

/** Each English string that a user may read, with the files that use it. */
function usedStrings(): { used: Map<string, Set<string>>; findings: Finding[] } {
  const used = new Map<string, Set<string>>();
  const findings: Finding[] = [];
  const note = (text: string, file: string): void =>
    void used.set(text, (used.get(text) ?? new Set<string>()).add(file));
  const unplaced = new Set(Object.values(describeExtension().texts));
  const declared = new Set(unplaced);

  for (const file of sourceFiles()) {
    const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest);
    const visit = (node: ts.Node): void => {
      if (
        ts.isCallExpression(node) &&
        /^(\w+\.)?(l10n\.)?t$/.test(node.expression.getText(source))
      ) {
        const [first] = node.arguments;
        if (first && ts.isStringLiteralLike(first)) note(first.text, file);
        else findings.push({ file, problem: `not a literal: ${node.getText(source)}` });
      } else if (
        file.endsWith('manifest.ts') &&
        ts.isStringLiteralLike(node) &&
        declared.has(node.text)
      ) {
        note(node.text, file);
        unplaced.delete(node.text);
      }
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
  for (const text of unplaced) note(text, 'package.nls.json');
  return { used, findings };
}

function sourceFiles(): string[] {
  return ['src', 'webview'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.tsx?$/.test(name))
      .map((name) => `${folder}/${name.replaceAll(path.sep, '/')}`),
  );
}

if (process.argv[1] === import.meta.filename) {
  const words = process.argv.slice(2);
  for (const { file, problem } of checkTranslations()) {
    if (words.length > 0 && !words.some((word) => file.includes(word))) continue;
    console.log(`${file}: ${problem}`);
    process.exitCode = 1;
  }
}
