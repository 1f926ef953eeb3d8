import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';
import { kindRules, purityRules } from './hack/lint/eslint-rules.js';

const SOURCE = [
  'packages/*/src/**/*.ts',
  'plugins/*/src/**/*.ts',
  'examples/plugins/**/*.ts',
  'hack/**/*.ts',
  'interop/**/*.ts',
];

export default defineConfig(
  globalIgnores(['dist/', '.tools/', '.artifacts/']),
  { linterOptions: { reportUnusedDisableDirectives: 'error' } },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-restricted-globals': [
        'error',
        { name: 'structuredClone', message: "It destroys large integers. Use the sdk's `clone`." },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: SOURCE,
    ignores: ['**/test/**'],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-import-type-side-effects': 'error',
    },
  },
  {
    files: ['**/test/**'],
    rules: {
      // chai's `expect(x).to.be.true` is an expression, and tests build malformed objects on purpose.
      '@typescript-eslint/no-unused-expressions': 'off',
      '@typescript-eslint/no-explicit-any': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message:
            'fc.assert gives a promise. Unless it is awaited, the test passes before the property has run.',
        },
      ],
    },
  },
  kindRules,
  purityRules,
);
