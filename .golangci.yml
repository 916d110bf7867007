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
      - path: (_test\.go$|^internal/test/testkit/|/storetest/|/dbtest/)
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

    # The layers of docs/architecture.md, from the bottom up. Each list is complete for this
    # module's packages. A name ending in $ is one package, any other a whole tree.
    depguard:
      rules:
        pure:
          files: ["${base-path}/game/*.go", "${base-path}/internal/table/**"]
          list-mode: lax
          deny:
            - { pkg: os, desc: the rules do no I/O }
            - { pkg: net, desc: the rules do no I/O }
            - { pkg: log, desc: the rules do no I/O }
            - { pkg: math/rand, desc: the rules have no randomness }
            - { pkg: crypto/rand, desc: the rules have no randomness }
        game:
          files: ["${base-path}/game/*.go", "${base-path}/internal/messages/**"]
          list-mode: lax
          deny: &this-module
            - { pkg: github.com/doublecross/doublecross, desc: this crosses a layer }
        proto:
          files: ["${base-path}/proto/*.go"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game$
            - github.com/doublecross/doublecross/internal/messages
        on-the-wire:
          files: ["${base-path}/proto/client/**", "${base-path}/internal/table/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game$
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/internal/messages
        limits:
          files: ["${base-path}/internal/limit/**", "${base-path}/internal/wsconn/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/internal/limit
        engine:
          files: ["${base-path}/game/bot/**", "${base-path}/internal/engine/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game$
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/game/bot
            - github.com/doublecross/doublecross/internal/engine
        learn:
          files: ["${base-path}/game/record/**", "${base-path}/internal/learn/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/internal/engine
            - github.com/doublecross/doublecross/internal/learn
            - github.com/doublecross/doublecross/internal/limit/fair
            - github.com/doublecross/doublecross/internal/messages
            - github.com/doublecross/doublecross/internal/table
        stores:
          files: ["${base-path}/rooms/internal/**", "!**/storetest/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/rooms/internal
        rooms:
          files: ["${base-path}/rooms/*.go"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game$
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/game/bot
            - github.com/doublecross/doublecross/internal/engine/pool
            - github.com/doublecross/doublecross/internal/limit
            - github.com/doublecross/doublecross/internal/table
            - github.com/doublecross/doublecross/rooms/internal
        community:
          files: ["${base-path}/internal/community/**", "!**/dbtest/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/rooms$
            - github.com/doublecross/doublecross/internal/community
            - github.com/doublecross/doublecross/internal/learn
            - github.com/doublecross/doublecross/internal/limit
            - github.com/doublecross/doublecross/internal/messages
            - github.com/doublecross/doublecross/internal/table
        web:
          files: ["${base-path}/internal/web/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/internal/engine
            - github.com/doublecross/doublecross/internal/learn
            - github.com/doublecross/doublecross/internal/messages
            - github.com/doublecross/doublecross/internal/table
            - github.com/doublecross/doublecross/internal/web
        device:
          files: ["${base-path}/internal/web/device/**"]
          list-mode: lax
          deny:
            - { pkg: net/http, desc: it would take the engine over its size }
        hub:
          files: ["${base-path}/hub/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game$
            - github.com/doublecross/doublecross/proto$
            - github.com/doublecross/doublecross/game/record
            - github.com/doublecross/doublecross/rooms$
            - github.com/doublecross/doublecross/internal/community
            - github.com/doublecross/doublecross/internal/learn
            - github.com/doublecross/doublecross/internal/limit
            - github.com/doublecross/doublecross/internal/messages
            - github.com/doublecross/doublecross/internal/table
            - github.com/doublecross/doublecross/internal/web
            - github.com/doublecross/doublecross/internal/wsconn
        terminal:
          files: ["${base-path}/internal/terminal/**", "!**/termtest/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/game
            - github.com/doublecross/doublecross/proto
            - github.com/doublecross/doublecross/internal/engine
            - github.com/doublecross/doublecross/internal/learn
            - github.com/doublecross/doublecross/internal/limit
            - github.com/doublecross/doublecross/internal/messages
            - github.com/doublecross/doublecross/internal/table
            - github.com/doublecross/doublecross/internal/terminal
            - github.com/doublecross/doublecross/internal/tools/load
        commands:
          files: ["${base-path}/cmd/**"]
          list-mode: lax
          deny: *this-module
          allow:
            - github.com/doublecross/doublecross/internal/server
            - github.com/doublecross/doublecross/internal/terminal/cli
