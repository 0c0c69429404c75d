# `make` builds build/framegate. `make bench`, `make test` and the rest first install whatever they lack.

VERSION := $(shell cat VERSION)
LIBRARIES := libwebsockets libevent_core libevent_extra libcjson libpng libisal libcrypto expat libzip
# Where driver/package/install.sh puts GCC 16, Node.js 26 and actionlint, on a machine that lacks them.
export PATH := $(CURDIR)/build/tools/bin:$(PATH)

CFLAGS ?= -O2 -g
# Tables leave out the fields that are zero, and callbacks have parameters that they do not need.
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral -Wno-format-zero-length \
	-Wno-missing-field-initializers -Wno-unused-parameter $(WERROR)
PROJECT_FLAGS = -std=gnu23 -D_GNU_SOURCE -DFRAMEGATE_VERSION='"$(VERSION)"' -Idriver -I. --embed-dir=. -pthread $(WARNINGS) \
	$(LIBRARY_FLAGS)
LIBRARY_FLAGS = $(shell pkg-config --cflags $(LIBRARIES) libcurl | sed 's/-I/-isystem /g')
PROJECT_LIBS = -pthread -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES)) -lm
SANITIZE := -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer

SOURCES := $(wildcard driver/*/*.c driver/ci/*/*.c capture/*.c capture/image/*.c)
UNIT_SOURCES := $(wildcard tests/unit/*.c)
objects = $(patsubst %.c,$(1)/objects/%.o,$(2))

.PHONY: all gate bench bench-ab bench-lab bench-peers test chaos fuzz tier coverage score lint lint-format lint-tidy lint-js \
	lint-layers lint-workflows format schemas clean
.DELETE_ON_ERROR:

all: build/framegate

# $(1) is the folder of a build, and $(2) its further flags.
define flavour
.PHONY: $(1)/compiler
$(1)/compiler:
	@driver/package/compiler.sh $$(CC)

$(1)/objects/%.o: %.c Makefile VERSION | $(1)/compiler
	@mkdir -p $$(@D)
	@echo "cc $$@"
	@$$(CC) $$(PROJECT_FLAGS) $$(CPPFLAGS) $$(CFLAGS) $(2) -MMD -MP -c $$< -o $$@

$(1)/framegate: $(call objects,$(1),$(SOURCES))
$(1)/unit-tests: $(call objects,$(1),$(filter-out driver/cli/main.c,$(SOURCES)) $(UNIT_SOURCES))
$(1)/unit-tests: PROJECT_LIBS += -lcmocka
$(1)/framegate $(1)/unit-tests:
	@echo "ld $$@"
	@$$(CC) $$(CFLAGS) $(2) $$(LDFLAGS) $$^ $$(PROJECT_LIBS) -o $$@

$(1)/objects/capture/image/diff.o $(1)/objects/capture/image/image.o: override CFLAGS += -O3
$(1)/objects/driver/artifact/html.o: build/scripts/viewer.js
$(1)/objects/capture/scripts.o: $$(PAGE_SCRIPTS)
-include $(wildcard $(patsubst %.c,$(1)/objects/%.d,$(SOURCES) $(wildcard tests/*/*.c)))
endef

# Each script is written as modules, and embedded as one expression: a function that calls its first module's `start`.
PAGE_SCRIPTS := $(addprefix build/scripts/,probe.js storage.js databases.js triangle.js)
VIEWER := driver/artifact/viewer
build/scripts/probe.js: capture/probe/main.js $(wildcard capture/probe/*.js capture/probe/*/*.js)
build/scripts/viewer.js: $(VIEWER)/main.js $(wildcard $(VIEWER)/*.js)
build/scripts/storage.js: capture/storage.js
build/scripts/databases.js: capture/databases.js
build/scripts/triangle.js: capture/triangle.js
build/scripts/%.js: Makefile | build/compiler
	@esbuild $(firstword $(filter %.js,$^)) --bundle --minify-whitespace --log-level=warning --outfile=$@ \
	  --global-name=script --banner:js='((argument) => { "use strict";' --footer:js='return script.start(argument); })'

$(eval $(call flavour,build,))
$(eval $(call flavour,build/sanitized,$(SANITIZE)))
$(eval $(call flavour,build/covered,-O0 --coverage -fprofile-update=atomic))

$(eval $(call flavour,build/fuzzing,$(SANITIZE) -fsanitize=fuzzer-no-link -D__SANITIZE_ADDRESS__))

build/fuzzing/%: override CC = clang-22
build/fuzzing/fuzzer: $(call objects,build/fuzzing,$(filter-out %/main.c,$(SOURCES)) $(wildcard tests/fuzz/*.c))
	@$(CC) $(SANITIZE) -fsanitize=fuzzer $^ $(PROJECT_LIBS) -o $@

JOBS = -j$(shell nproc) --no-print-directory

# Installs what the targets of kind $(1) lack, and builds the program.
define prepare
@driver/package/install.sh $(1)
@$(MAKE) -s $(JOBS) all $(2) >&2
endef

gate:
	$(call prepare,build)
	@build/framegate $(ARGS)

bench:
	$(call prepare,bench)
	build/framegate run fixtures/corpus.json --output build/bench $(ARGS)

BASE = main
bench-ab:
	$(call prepare,bench)
	build/framegate ab $(BASE) HEAD --corpus fixtures/corpus.json --build "npm ci --ignore-scripts" --output build/ab-pages
	build/framegate ab $(BASE) HEAD --corpus fixtures/self.json --build "npm ci --ignore-scripts && make -j" --max-time 300 --output build/ab-self

bench-lab:
	$(call prepare,bench)
	build/framegate run fixtures/lab.json --output build/lab $(ARGS)

bench-peers:
	$(call prepare,peers)
	node tests/bench/peers.mjs $(ARGS)

test:
	$(call prepare,test,WERROR=-Werror build/unit-tests build/sanitized/framegate build/sanitized/unit-tests)
	node tests/run.mjs $(ARGS)

tier: export FRAMEGATE_TIER_STARTED ?= $(NOW)
tier: NOW := $(shell date +%s)
tier:
	@driver/package/install.sh lint
	$(call prepare,test,WERROR=-Werror build/unit-tests)
	build/framegate tier .ci/tier.json --output build

coverage score: COVERED = build/covered/framegate build/covered/unit-tests
coverage:
	@driver/package/install.sh score
	$(call prepare,test,$(COVERED))
	tests/score/coverage.sh test
	tests/score/coverage.sh collect build/covered/lcov.info
	lcov --summary build/covered/lcov.info --fail-under-lines 70

score:
	@driver/package/install.sh score
	$(call prepare,test,$(COVERED))
	@build/framegate score tests/score/plan.json --output build/score $(ARGS)

include driver/package/package.mk

SECONDS_EACH = 30
fuzz:
	$(call prepare,fuzz,build/fuzzing/fuzzer)
	tests/fuzz/run.sh $(SECONDS_EACH) $(ARGS)

chaos:
	$(call prepare,test)
	KILLS=50 node tests/run.mjs --plain chaos

C_FILES = $(wildcard driver/*/*.[ch] driver/ci/*/*.[ch] capture/*.[ch] capture/*/*.[ch] tests/*/*.[ch] tests/e2e/*/*/*.c)

lint:
	@driver/package/install.sh lint
	@$(MAKE) --no-print-directory lint-format lint-layers lint-js lint-workflows lint-tidy

lint-format:
	@clang-format-22 --dry-run --Werror $(C_FILES)

lint-layers:
	@node tests/layers.mjs

# A stamp for each file that has passed, so that only what has changed is checked again.
TIDY_STAMPS = $(patsubst %.c,build/tidy/%.passed,$(filter %.c,$(C_FILES)))
lint-tidy:
	@$(MAKE) -s $(JOBS) --keep-going --output-sync $(TIDY_STAMPS)

build/tidy/%.passed: %.c .clang-tidy Makefile | $(PAGE_SCRIPTS) build/scripts/viewer.js
	@mkdir -p $(@D)
	@$(CC) $(PROJECT_FLAGS) -MM -MP -MT $@ -MF $(@:.passed=.d) $<
	@clang-tidy-22 --quiet $< -- $(PROJECT_FLAGS) -fno-caret-diagnostics
	@touch $@
-include $(wildcard $(TIDY_STAMPS:.passed=.d))

lint-js:
	npx biome check --error-on-warnings
	npx tsc -p .
	npx tsc -p pages

lint-workflows:
	@if command -v actionlint >/dev/null; then actionlint .github/workflows/*.yml; \
	  else echo "Workflows NOT checked: install actionlint or micromamba"; fi

format:
	clang-format-22 -i $(C_FILES)
	npx biome check --write

schemas: build/framegate
	for format in $$(build/framegate schema); do build/framegate schema $$format > docs/schemas/$$format.schema.json; done

clean:
	rm -rf build
