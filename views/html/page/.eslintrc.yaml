root: true
extends: eslint:recommended
env: {browser: true, es6: true}
parserOptions: {ecmaVersion: 2019}
rules:
  curly: error
  eqeqeq: error
  no-var: error
  prefer-const: error
  no-eval: error
  # A user's text must never be taken for markup.
  no-restricted-properties:
    [error, {property: innerHTML}, {property: outerHTML}, {property: insertAdjacentHTML}]
