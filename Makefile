# A short front for CMake. docs/building.md describes each target.
BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CTEST = ctest --output-on-failure --no-tests=error -j $(JOBS) --test-dir

.PHONY: all configure demo test sanitize sanitize-threads coverage fuzz golden schema platforms windows web web-test api csharp csharp-test godot godot-test godot-bench raylib judge-exports lint bench chart install package package-test package-windows package-windows-test clean

all: configure
	@cmake --build $(BUILD)

configure:
	@scripts/install-deps
	@cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

demo: all
	$(BUILD)/sinew bake examples/walker/walker.yaml -o $(BUILD)/walker.snp
	$(BUILD)/sinew render $(BUILD)/walker.snp --script examples/walker/walker.script -o $(BUILD)/demo.gif
	$(BUILD)/sinew bench $(BUILD)/walker.snp --actors 10000
	@echo "Open $(BUILD)/demo.gif to see it move."

test: all
	@cmake --build $(BUILD) --target tests
	@$(CTEST) $(BUILD)

# With Clang, so that the test runs also cover two compilers.
SANITIZED = cmake -S . -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang \
	-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-g1 -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -DSINEW_SHARED=OFF
ADDRESS_SANITIZED = $(SANITIZED) -B $(BUILD)-sanitize -DCMAKE_C_FLAGS=-O1 -DSINEW_SANITIZE=address,undefined,float-cast-overflow

sanitize: sanitize-threads
	@$(ADDRESS_SANITIZED)
	@cmake --build $(BUILD)-sanitize --target sinew_cli tests
	@$(CTEST) $(BUILD)-sanitize $(if $(SKIP),-E '$(SKIP)')

sanitize-threads:
	@scripts/install-deps --sanitize
	@$(SANITIZED) -B $(BUILD)-threads -DCMAKE_C_FLAGS=-O0 -DSINEW_SANITIZE=thread
	@cmake --build $(BUILD)-threads --target threaded_tests
	@$(CTEST) $(BUILD)-threads -L threaded

fuzz:
	@scripts/install-deps --sanitize --fuzz
	@$(ADDRESS_SANITIZED)
	@scripts/fuzz $(BUILD) $(or $(CORPORA),$(BUILD)-fuzz/corpora) $(or $(CPU_SECONDS),600) $(TARGETS)

coverage:
	@scripts/install-deps
	@scripts/coverage $(BUILD)-coverage $(CMAKE_FLAGS)

golden: configure
	@cmake --build $(BUILD) --target golden
	@$(BUILD)/golden >$(BUILD)/hashes.txt
	cp $(BUILD)/hashes.txt tests/golden/hashes.txt

schema: configure
	@cmake --build $(BUILD) --target schema

PLATFORMS ?= gcc-O3 gcc-O0 clang-O3 clang-O0 plain-c fast-math no-avx avx512-simde aarch64 wasm fused

platforms:
	@scripts/install-deps --platforms
	@scripts/platforms $(BUILD)-platforms $(filter-out $(SKIP),$(PLATFORMS))

windows:
	@scripts/install-deps --windows
	@scripts/platforms $(BUILD)-platforms windows-O3 windows-O0 windows-clang

WEB = bindings/web
NPM = SINEW_BUILD=$(BUILD) npm --silent --prefix $(WEB)

web: all
	@scripts/install-deps --web
	@[ $(WEB)/node_modules/.package-lock.json -nt $(WEB)/package-lock.json ] || $(NPM) ci --ignore-scripts
	@$(NPM) run build

web-test: web
	@scripts/install-deps --web-test
	@$(NPM) run lint
	@$(NPM) test

godot: all
	@scripts/install-deps --godot
	@scripts/godot --install
	@cmake $(BUILD) --log-level=WARNING -DSINEW_GODOT=$(CURDIR)/scripts/godot
	@cmake --build $(BUILD) --target godot_project
	@bindings/godot/tools/run.sh import $(BUILD)
	@echo "The addon is $(BUILD)/godot/addons/sinew. For the demo, run: scripts/godot --path $(BUILD)/godot"

godot-test: godot
	@bindings/godot/tools/run.sh test $(BUILD)
	@python3 tests/engines/godot/judge.py $(BUILD)/sinew $(BUILD)/godot-export
	@clang-tidy --quiet -p $(BUILD) --header-filter=/bindings/godot/src/ --extra-arg=-Xclang --extra-arg=-analyzer-config \
		--extra-arg=-Xclang --extra-arg=max-nodes=5000 bindings/godot/src/*.c

godot-bench: godot
	@bindings/godot/tools/run.sh bench $(BUILD)

raylib: all
	@scripts/install-deps --raylib
	@$(BUILD)/sinew bake examples/walker/walker.yaml -o $(BUILD)/walker.snp --quiet
	@scripts/raylib $(BUILD) $(PACK)

api:
	@scripts/install-deps --csharp
	node tests/api/record.mjs

csharp:
	@scripts/install-deps --csharp
	node bindings/csharp/tools/generate.mjs

csharp-test: all
	@scripts/install-deps --csharp --csharp-test
	@node bindings/csharp/tools/generate.mjs --check
	@cmake --build $(BUILD) --target golden
	@bindings/csharp/test/run.sh $(BUILD)

judge-exports: all
	@scripts/judge-exports $(BUILD)

lint: configure
	@scripts/install-deps --lint
	@scripts/lint $(BUILD)

bench: all
	$(BUILD)/bench/peers

chart: all
	$(BUILD)/bench/peers --json --isa $(or $(ISA),avx2) $(if $(PEER),--peer $(PEER)) >$(BUILD)/figures.json
	$(BUILD)/bench/chart $(BUILD)/figures.json docs/images/performance.svg

install: all
	cmake --install $(BUILD) $(if $(PREFIX),--prefix $(PREFIX))

VERSION = $(shell sed -n 's/^.define SN_VERSION "\(.*\)".*/\1/p' include/sinew/core.h)
CPACK = cpack -B $(BUILD)/packages --config

package: web
	@scripts/install-deps --package
	@$(CPACK) $(BUILD)/CPackConfig.cmake

package-test: package
	@scripts/install-deps --package-test --shells
	@$(CTEST) $(BUILD) -R '^package'
	@tests/package/clean_root.sh $(BUILD)/packages $(VERSION)

BUNDLE = $(CURDIR)/.cache/windows

# Without GIFs, since scripts/windows-libraries has no cgif.
package-windows: web
	@scripts/install-deps --package-windows
	@scripts/windows-libraries $(BUNDLE)
	@cmake -S . -B $(BUILD)-windows -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows \
		-DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DSINEW_TOOLS=ON -DSINEW_TESTS=OFF \
		-DSINEW_GIF=OFF -DSINEW_BUNDLE=$(BUNDLE) -DSINEW_VIEWER_PAGE=$(abspath $(BUILD))/viewer/page.html
	@cmake --build $(BUILD)-windows
	@$(CPACK) $(BUILD)-windows/CPackConfig.cmake

package-windows-test: package-windows
	@scripts/install-deps --windows --package-windows-test
	@clang-tidy --quiet -p $(BUILD)-windows --extra-arg=--target=x86_64-w64-mingw32 src/system/windows/*.c
	@tests/package/zip.sh $(BUILD)/packages/sinew-$(VERSION)-windows-amd64.zip $(BUILD) $(BUILD)-windows/wine

clean:
	rm -rf $(BUILD) $(BUILD)-sanitize $(BUILD)-threads $(BUILD)-fuzz/coverage $(BUILD)-platforms $(BUILD)-windows $(BUILD)-web $(WEB)/dist $(WEB)/src/generated
