COMMIT  := $(shell git describe --always --dirty --abbrev=12 2>/dev/null)
LDFLAGS := -X main.commit=$(COMMIT)
SYSTEM  := $(shell uname -s)
# The commit that make bench compares with, which is the first release unless you give another.
BEFORE  := ba606602b492

.PHONY: build run web test test-web lint bench card gallery drivers windows cross fuzz dist clean

build:
	@scripts/packages build
	go build -trimpath -ldflags '$(LDFLAGS)' -o bin/throng ./cmd/throng

run:
ifeq ($(SYSTEM),Darwin)
	@scripts/web
	@go run ./cmd/serve dist/web $(ARGS)
else
	@scripts/packages run
	@$(MAKE) --no-print-directory build
	@scripts/run $(ARGS)
endif

web:
	@scripts/web

test:
ifeq ($(SYSTEM),Darwin)
	@echo "Leaving out the tests that need OpenGL 4.3, which macOS lacks, or a program or font that is not installed; make test-web checks the shaders in a browser."
	CGO_ENABLED=0 THRONG_SKIP_GPU=1 go test -trimpath -timeout 20m ./...
else
	@scripts/packages test
	@# The slowest packages come first, so that no core is idle at the end.
	go test -trimpath -timeout 20m ./cmd/... ./internal/study/... ./...
endif

test-web: build web
	@scripts/packages test-web
	@scripts/test-web

lint:
	@scripts/packages test
	@scripts/packages lint
	@scripts/lint

bench: build
	@scripts/packages test
	@scripts/before $(BEFORE)
	@scripts/bench
	@scripts/race
	@scripts/bench-presets
	@echo && scripts/bench-sweep
	@echo && go test -trimpath -run '^$$' -bench 'Events|LongShow|Measures' ./internal/sim/player ./internal/files ./internal/measure
	@go test -trimpath -run '^$$' -bench Modulat -benchtime 1x ./internal/study/bench

card: build
	@scripts/packages test
	go build -trimpath -o bin/yardstick ./internal/study/yardstick
	go test -trimpath -c -o bin/ ./gpu ./internal/study/verify ./internal/picture/draw
	@scripts/card

gallery: build
	@scripts/packages run
	@scripts/gallery

drivers: build
	@scripts/packages drivers
	@scripts/drivers
	@scripts/amd

windows: dist
	@scripts/packages windows
	@scripts/windows

cross:
	@scripts/cross

fuzz:
	@scripts/fuzz

dist: build
	@scripts/packages dist
	@scripts/dist '$(COMMIT)'

clean:
	rm -rf bin dist
