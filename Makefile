# BENCH picks benchmarks by name, and PACKAGES narrows test, lint and bench.
BENCH ?= .
PACKAGES ?= ./...

.PHONY: build demo test lint check-api bench

build:
	CGO_ENABLED=0 go build -trimpath -o onepart ./cmd/onepart

demo:
	go run ./cmd/onepart serve --demo

test:
	go tool gotestsum -- -timeout 45m $(PACKAGES)

lint: node_modules
	go vet $(PACKAGES)
	golangci-lint run $(PACKAGES)
	npm run --silent check

check-api:
	.ci/check-api

# One package at a time, so that none is timed beside another.
bench:
	go test -p 1 -run '^$$' -bench '$(BENCH)' -benchmem -timeout 1h $(PACKAGES)

node_modules: package-lock.json
	npm ci
	touch $@
