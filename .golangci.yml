version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - gochecksumtype
    - gocritic
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars

  settings:
    # Imports run one way: cmd → web → commands, projections → internal/eventstore → domain.
    # Nothing can import cmd, which is a program.
    depguard:
      rules:
        domain:
          files: ["${base-path}/domain/**", "!$test"]
          deny:
            - { pkg: domicile/commands, desc: the domain is the lowest layer }
            - { pkg: domicile/projections, desc: the domain is the lowest layer }
            - { pkg: domicile/internal/eventstore, desc: the domain is the lowest layer }
            - { pkg: database, desc: the domain does no I/O }
            - { pkg: github.com/jackc, desc: the domain does no I/O }
            - { pkg: net, desc: the domain does no I/O }
            - { pkg: os, desc: the domain does no I/O }
            - { pkg: syscall, desc: the domain does no I/O }
        eventstore:
          files: ["${base-path}/internal/eventstore/**", "!$test"]
          deny:
            - { pkg: domicile/commands, desc: the store lies below the commands }
            - { pkg: domicile/projections, desc: cmd hands the projections to the store }
        commands:
          files: ["${base-path}/commands/**", "!$test"]
          deny:
            - { pkg: domicile/projections, desc: the write side does not know the read side }
        projections:
          files: ["${base-path}/projections/**", "!$test"]
          deny:
            - { pkg: domicile/commands, desc: the read side does not know the write side }
        below-web:
          files: ["$all", "!${base-path}/cmd/**", "!${base-path}/web/**", "!$test"]
          deny:
            - { pkg: domicile/web, desc: only cmd imports web }
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until)$
          msg: the domain has no clock; pass the day in
    nolintlint:
      require-explanation: true
      require-specific: true

  exclusions:
    presets:
      - std-error-handling
    rules:
      - linters: [forbidigo]
        path-except: ^domain/
      # The interface documents these once, for every event and command.
      - linters: [revive]
        path: ^(domain|commands)/
        text: exported method \w+\.(Type|Name) should have comment
      # German is not misspelt English.
      - linters: [misspell]
        path: _test\.go$

formatters:
  enable:
    - gofumpt
    - goimports
  settings:
    gofumpt:
      module-path: domicile
    goimports:
      local-prefixes: [domicile]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
