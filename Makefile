# Narrow test and lint-go with PKG, as in: make lint-go PKG='./hub/... ./rooms/...'
PKG ?= ./...
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

RELEASED := 63938e0

export LINT_VERSION := 2.12.2
export APIDIFF_VERSION := v0.0.0-20261121134650-e1094eeca1b5
export TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/doublecross-tools
export PATH := $(PATH):$(TOOLS)/bin
# The linter caches findings with their absolute paths, and looks there for
# nolint comments, so two checkouts cannot share a cache.
export GOLANGCI_LINT_CACHE := $(TOOLS)/lint-cache$(CURDIR)

GOLANGCI := $(TOOLS)/golangci-lint-$(LINT_VERSION)/bin/golangci-lint
BIOME := $(CURDIR)/internal/web/node_modules/.bin/biome
NEED := bash .ci/need

.PHONY: help run engine walk test test-browsers test-hosts lint lint-go lint-js compat generate format dist bench test-tools lint-tools web-tools go-linter

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile

run: engine ## run a server that offers offline play; ARGS are its flags
	go run ./cmd/server $(ARGS)

engine: ## build the WebAssembly engine, which later builds of the server embed
	go run ./internal/tools/engine

# The race detector would only slow these down: they drive other processes, or compute on one goroutine.
UNRACED := /(internal/test/|internal/tools/(dist|panel|wire)|cmd/|deploy|game|internal/messages|internal/engine/(book|chance|coins|evaluator|ladder|master|mcts|multiseat|nimstring)|internal/learn/(coach|lessons|puzzles|scrutiny))
# It slows SQLite and esbuild tenfold, so these meet it only in internal/server's tests, unless UNRACED=none.
UNRACED := $(UNRACED)|/internal/(community/(archive|challenges|db|groups|players|push|tournaments)|learn/review|web)$$
PACKAGES = go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' $(PKG)

# Vetting is left to lint. Without GORACE, each package sleeps for a second at its end. The browser
# tests take longest, so they begin first.
test: test-tools engine ## run every test, installing what they need
	@packages=$$($(PACKAGES)) || exit; status=0; \
	plain=$$(echo "$$packages" | grep /e2e; echo "$$packages" | grep -E '$(UNRACED)' | grep -v /e2e); \
	raced=$$(echo "$$packages" | grep -vE '$(UNRACED)'); \
	[ -z "$$plain" ] || go test -vet=off -timeout 15m $$plain || status=1; \
	[ -z "$$raced" ] || GORACE=atexit_sleep_ms=0 go test -race -vet=off -timeout 15m $$raced || status=1; \
	exit $$status

LANGUAGES ?= en de ar
walk: web-tools engine ## check the layout of every screen in each of LANGUAGES
	E2E_WALK='$(LANGUAGES)' go test -count=1 -timeout 30m -run TestWalk ./internal/test/e2e

test-browsers: export PATH := $(PATH):$(TOOLS)/geckodriver/bin
test-browsers: engine ## play a game, online and offline, in Firefox ESR and in WebKitGTK, on Debian
	@$(NEED) firefox-esr geckodriver webkit2gtk-driver xvfb
	go test -count=1 -v ./internal/test/browsers -browsers

test-hosts: ## as root on Debian: run the image and the systemd units, with a game, a restart and a restore
	@$(NEED) buildah systemd-container openssh-client
	go mod download
	go test -count=1 -timeout 30m -v -run 'TestTheImage|TestTheUnits' ./deploy -hosts

lint: lint-go lint-js ## check all the code

lint-go: go-linter ## golangci-lint, which includes go vet
	GOGC=400 $(GOLANGCI) run $(PKG)
	GOOS=js GOARCH=wasm go vet ./internal/web/device/wasm

lint-js: web-tools ## Biome, tsc, and what the oldest supported browsers lack
	cd internal/web && npm run --silent lint && npm run --silent typecheck && npm run --silent browsers
	cd internal/tools/bench && $(BIOME) ci --error-on-warnings

compat: ## compare the documented Go packages with the released ones
	@$(NEED) apidiff
	@bash .ci/compat $(RELEASED)

generate: ## write docs/openapi.yaml and the browser's types from proto
	go run ./internal/tools/wire

format: lint-tools ## format all the code
	$(GOLANGCI) fmt $(PKG)
	cd internal/web && npm run --silent format
	cd internal/tools/bench && $(BIOME) check --write

dist: ## build the archives for Linux, macOS and Windows, in dist/
	go run ./internal/tools/dist -version '$(VERSION)' $(PLATFORMS)

bench: export PATH := $(TOOLS)/node22/bin:$(PATH)
bench: ## time each feature (ROWS=page/lesson SEED=7), and compare with Colyseus and boardgame.io (WORKLOADS=help)
ifeq ($(WORKLOADS)$(SERVERS)$(JSON),)
	@$(NEED) chromium
	go test ./internal/test/waits -run '^$$' -bench 'Waits/$(ROWS)' -benchtime $(or $(REPEATS),3)x -timeout 0 -seed $(or $(SEED),1)
endif
ifeq ($(ROWS),)
	@$(NEED) redis-server node22 internal/tools/bench
	@go build -o .build/bench/ ./cmd/server ./internal/tools/bench/floor
	@cd internal/tools/bench && npm run --silent typecheck && node main.js --workloads='$(WORKLOADS)' \
		--servers='$(SERVERS)' --repeats='$(REPEATS)' --scale='$(SCALE)' $(if $(JSON),--json)
endif

# Outside CI, a test that still lacks its program is skipped, and says so.
test-tools: web-tools
	@$(NEED) redis-server postgresql pgbouncer chromium tmux caddy openssh-client || [ -z "$$CI" ]

lint-tools: go-linter web-tools

go-linter:
	@$(NEED) golangci-lint

web-tools:
	@$(NEED) npm internal/web
