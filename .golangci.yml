version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - gosec
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [common-false-positives, std-error-handling]
    rules:
      # Tests use seeded randomness, fixed secrets and files of their own.
      - path: _test\.go
        linters: [gosec]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/onepart/onepart]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
