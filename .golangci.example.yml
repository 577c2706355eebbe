# retryvet in a golangci-lint that was built with .custom-gcl.yml.
version: "2"
linters:
  enable:
    - retryvet
  settings:
    custom:
      retryvet:
        type: module
        description: Finds misplaced and unsafe retries.
        # Every setting is optional. These are the defaults.
        settings:
          enable: [] # run only these rules; empty means all
          disable: []
          strict: false
          max-wait: "" # as in 30s
          tests: false
          generated: false
          # Functions that you cannot annotate: import/path.Func or import/path.Type.Method.
          retries: []
          idempotent: []
          effect: []
# golangci-lint's defaults hide repeated messages, and all but one issue on a line.
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
