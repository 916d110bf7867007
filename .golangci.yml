version: "2"

run:
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/doublecross/doublecross]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - godox
    - gosec
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - nosprintfhostport
    - predeclared
    - reassign
    - revive
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    presets: [std-error-handling]
    rules:
      - path: (_test\.go$|^internal/testkit/|/storetest/)
        linters: [gosec]
      - path: _test\.go$
        linters: [depguard]

  settings:
    errcheck:
      exclude-functions:
        - (*github.com/coder/websocket.Conn).CloseNow
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    gosec:
      excludes:
        - G104 # errcheck's job
        - G115 # a board's numbers fit every integer type that they are packed into
        - G404 # bots and jitter need seeded randomness; tokens and codes use crypto/rand
        - G602 # misreads loops over fixed-size arrays
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        - name: file-length-limit
          arguments: [{ max: 500 }]
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,*testing.B,testing.TB" }]

    # Who may import whom: see docs/architecture.md. Each list is complete for this
    # module's packages. A name ending in $ is one package, any other a whole tree.
    depguard:
      rules:
        game:
          files: ["${base-path}/game/*.go"]
          list-mode: strict
          allow: [$gostd]
          deny:
            - { pkg: os, desc: the rules do no I/O }
            - { pkg: net, desc: the rules do no I/O }
            - { pkg: log, desc: the rules do no I/O }
            - { pkg: time$, desc: the rules have no clock }
            - { pkg: math/rand, desc: the rules have no randomness }
            - { pkg: crypto/rand, desc: the rules have no randomness }
        record-and-proto:
          files: ["${base-path}/game/record/**", "${base-path}/proto/*.go"]
          list-mode: lax
          deny: &this-module
            - pkg: github.com/doublecross/doublecross
              desc: this crosses a layer; .golangci.yml lists what each package may import
          allow:
            - github.com/doublecross/doublecross/game$
        engine:
          files: ["${base-path}/game/bot/**", "${base-path}/internal/{coins,crowd,evaluator,master,mcts,solver}/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game$
            - github.com/doublecross/doublecross/internal/coins
            - github.com/doublecross/doublecross/internal/crowd
            - github.com/doublecross/doublecross/internal/evaluator
            - github.com/doublecross/doublecross/internal/master
            - github.com/doublecross/doublecross/internal/mcts
            - github.com/doublecross/doublecross/internal/solver
        client:
          files: ["${base-path}/proto/client/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game$
            - github.com/doublecross/doublecross/proto$
        rooms:
          files: ["${base-path}/rooms/*.go"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game
            - github.com/doublecross/doublecross/internal/botpool
            - github.com/doublecross/doublecross/internal/metrics
            - github.com/doublecross/doublecross/internal/review
            - github.com/doublecross/doublecross/internal/version
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/rooms/internal
        stores:
          files:
            - "${base-path}/rooms/internal/batch/**"
            - "${base-path}/rooms/internal/*store/**"
            - "!**/storetest/**"
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/internal/metrics
            - github.com/doublecross/doublecross/rooms/internal
        hub:
          files: ["${base-path}/hub/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game$
            - github.com/doublecross/doublecross/game/record
            - github.com/doublecross/doublecross/hub/internal
            - github.com/doublecross/doublecross/internal/botpool
            - github.com/doublecross/doublecross/internal/metrics
            - github.com/doublecross/doublecross/internal/review
            - github.com/doublecross/doublecross/internal/version
            - github.com/doublecross/doublecross/internal/strictjson
            - github.com/doublecross/doublecross/internal/web
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/rooms$
