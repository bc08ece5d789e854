import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';
import { layout } from './scripts/layout-rule.mjs';

export default defineConfig(
  { ignores: ['dist', '.vscode-test', 'test-results', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.strict,
  { files: ['**/*.mjs'], rules: { 'no-undef': 'off' } },
  {
    files: ['{src,webview,scripts}/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['src/**/editor/**'],
    ignores: ['src/editor/commands.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: "Identifier[name='registerCommand'], Literal[value='setContext']",
          message: 'Go through src/editor/commands.ts.',
        },
      ],
    },
  },
  {
    files: ['src/**'],
    plugins: { desks: { rules: { layout } } },
    rules: { 'desks/layout': 'error' },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
);
