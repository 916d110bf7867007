# Narrow test and lint-go with PKG, as in: make lint-go PKG='./hub/... ./rooms/...'
PKG ?= ./...

export LINT_VERSION := 2.12.2
export TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/doublecross-tools
export PATH := $(PATH):$(TOOLS)/bin

GOLANGCI := $(TOOLS)/golangci-lint-$(LINT_VERSION)/bin/golangci-lint
BIOME := $(CURDIR)/internal/web/node_modules/.bin/biome
NEED := bash .ci/need

.PHONY: help test lint lint-go lint-js format test-tools lint-tools web-tools go-linter

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-10s %s\n", $$1, $$2 }' Makefile

test: test-tools ## run every test with the race detector, installing what they need
	go test -race -timeout 9m $(PKG)

lint: lint-go lint-js ## check all the code

lint-go: go-linter ## go vet and golangci-lint
	go vet $(PKG)
	$(GOLANGCI) run $(PKG)

lint-js: web-tools ## Biome and tsc
	cd internal/web && npm run --silent lint && npm run --silent typecheck

format: lint-tools ## format all the code
	$(GOLANGCI) fmt $(PKG)
	cd internal/web && npm run --silent format

# Outside CI, a test that still lacks its program is skipped, and says so.
test-tools: web-tools
	@$(NEED) redis-server chromium tmux caddy || [ -z "$$CI" ]

lint-tools: go-linter web-tools

go-linter:
	@$(NEED) golangci-lint

web-tools:
	@$(NEED) npm internal/web
