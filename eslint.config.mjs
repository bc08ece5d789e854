import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const ground = ['files', 'team', 'claude'];
const features = [
  'archive',
  'cost',
  'delegation',
  'desk',
  'exchange',
  'gate',
  'handoff',
  'job',
  'org',
  'queue',
  'rehearsal',
  'session',
];
const adapters = ['cli', 'editor'];
const folders = [...ground, ...features, 'operations', 'office', ...adapters];

/** The folders of `src` that each one may import. See docs/architecture.md. */
const mayImport = {
  files: [],
  team: ['files'],
  claude: ['files', 'team'],
  ...Object.fromEntries(features.map((feature) => [feature, ground])),
  operations: [...ground, ...features],
  office: [...ground, ...features, 'operations'],
  ...Object.fromEntries(
    adapters.map((adapter) => [adapter, [...ground, ...features, 'operations', 'office']]),
  ),
};

const sdk = {
  group: ['@anthropic-ai/claude-agent-sdk', '@anthropic-ai/claude-agent-sdk/*'],
  allowTypeImports: true,
  message: 'Only src/claude/sdk.ts loads the SDK.',
};
const vscode = { regex: '^vscode$', message: 'Only src/editor imports vscode.' };
const officeServer = {
  regex: '^(\\.\\./)+office/(?!client/)',
  message: "Import the office's client, never its server.",
};

function importRule(folder) {
  const barred = folders.filter((other) => other !== folder && !mayImport[folder].includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${barred.join('|')})/`,
      message: `Imports point one way: ${folder} may not import this.`,
    },
    sdk,
    ...(folder === 'editor' ? [] : [vscode]),
    ...(adapters.includes(folder) ? [officeServer] : []),
  ];
  return {
    files: [`src/${folder}/**`],
    ignores: ['src/claude/sdk.ts'],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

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
    files: ['src/editor/**', 'src/extension.ts'],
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
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  folders.map(importRule),
);
