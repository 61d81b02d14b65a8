# Each target does its own set-up. What it installs goes under .tools; see environment.md.
include scripts/go.env

LINT_VERSION := v2.15.0
GOPLS_VERSION := v0.24.0
LINT_DIR := .tools/golangci-lint-$(LINT_VERSION)
NOTEBOOKS := notebooks/*.ipynb
EXECUTE := scripts/jupyter nbconvert --to notebook --execute \
	--ExecutePreprocessor.timeout=900 --ExecutePreprocessor.record_timing=False

.PHONY: build build-xla demo lab lab-xla kernel gopls install-kernel uninstall-kernel test test-go test-notebooks test-xla test-portable \
	test-latex test-slurm test-browser test-install test-race fuzz dist reproduce ship notebooks bench bench-rivals \
	accuracy accuracy-grf ablation coverage repin lint clean need-go need-cc need-git

build: need-go
	go build -o bin/tatee ./cmd/tatee

# The XLA backend needs cgo, and so a C compiler.
build-xla: need-cc
	CGO_ENABLED=1 go build -tags xla -o bin/tatee ./cmd/tatee

demo: build
	bin/tatee demo

# LAB_FLAGS adds JupyterLab options, as in: make lab LAB_FLAGS='--no-browser --port 9000'
# LAB_DIR is the folder to open, as in: make -C /path/to/tatee lab LAB_DIR="$PWD"
# By default the server's root is the checkout, so that the notebooks' links to the docs work.
export LAB_DIR := .

lab: kernel gopls
	scripts/jupyter lab --ip 127.0.0.1 --allow-root --ServerApp.root_dir "$$LAB_DIR" \
		$(if $(filter file,$(origin LAB_DIR)),--FileContentsManager.preferred_dir notebooks) \
		--MappingKernelManager.default_kernel_name tatee \
		--LabApp.extension_manager readonly $(LAB_FLAGS)

lab-xla: build-xla
	TATEE_XLA=1 $(MAKE) lab

# Compiling the packages now saves the first cell a minute.
kernel: need-go
	go build -o .tools/bin/ tool
	go build ./...

# It gives Tab and Shift+Tab.
gopls: need-go
	@.tools/bin/gopls version 2>/dev/null | grep -q $(GOPLS_VERSION) || \
		GOBIN="$$PWD/.tools/bin" go install golang.org/x/tools/gopls@$(GOPLS_VERSION)

install-kernel: kernel gopls
	scripts/user-kernel install

uninstall-kernel:
	scripts/user-kernel uninstall

test: test-go test-notebooks

test-go test-notebooks test-latex test-slurm test-browser test-install test-xla test-race fuzz: export TATEE_OFFLINE := 1

test-go: need-go
	go test -timeout 30m ./...

# After raising a version of the numerics; see CONTRIBUTING.md.
repin: need-go
	go test ./tatee ./tatee/sweep ./tatee/experiments/internal/measure -run Pinned -repin

test-notebooks: kernel
	rm -rf .tools/executed
	TATEE_PROFILE=quick TATEE_STORE="$$PWD/.tools/executed/store" $(EXECUTE) --output-dir .tools/executed $(NOTEBOOKS)

# Needs pdflatex. It reuses any trials that test-notebooks has run.
test-latex: build
	bin/tatee reproduce --profile quick --store .tools/executed/store -o .tools/executed/latex >/dev/null
	scripts/test-latex .tools/executed/latex

# Needs root, and Debian's slurmctld, slurmd, slurm-client and munge.
test-slurm: need-go
	scripts/with-slurm go test -count=1 -timeout 5m -run '^TestSlurm' ./cmd/tatee

# Needs chromium on PATH, and micromamba or conda.
test-browser: kernel gopls
	scripts/install-python "$$PWD/.tools/hub" jupyterhub 'jupyterlab>=4.2,<5'
	TATEE_BROWSER_TEST=1 go test -v -count=1 -timeout 40m ./kernel/browser

# Uses the last commit from outside the checkout, as an archive and as a clone.
test-install: need-go need-git
	scripts/test-install

# The race detector needs cgo.
test-race: need-cc
	CGO_ENABLED=1 go test -race -count=1 -timeout 30m \
		-run 'PredictsTheSameConcurrently|ResultsIgnoreOrderThreads' ./tatee ./tatee/sweep

FUZZTIME := 30s

fuzz: need-go
	scripts/fuzz $(FUZZTIME)

# Release archives of the last commit.
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

dist: need-go need-git
	rm -rf dist
	scripts/dist dist $(PLATFORMS)

# Needs micromamba or conda, and g++. GOMLX_BACKEND=xla:... instead compares that plugin with the Go backend.
XLA_DIR := .tools/xla
XLA_TEST := CGO_ENABLED=1 go test -count=1 -timeout 20m -tags xla

ifeq ($(filter xla%,$(GOMLX_BACKEND)),)
test-xla: export PJRT_PLUGIN_LIBRARY_PATH := $(CURDIR)/$(XLA_DIR)/plugins
test-xla: export GOPJRT_CUDA_CHECKS := 0
test-xla: need-cc kernel $(XLA_DIR)/plugins
	CGO_ENABLED=1 go vet -tags xla ./...
	$(XLA_TEST) -run XLA ./tatee/internal/engine ./tatee ./cmd/tatee ./kernel
else
test-xla: need-cc
	$(XLA_TEST) -v -run XLAParity ./tatee
endif

$(XLA_DIR)/plugins: scripts/xla-plugin/build scripts/xla-plugin/plugin.cc go.mod
	scripts/xla-plugin/build "$$PWD/$(XLA_DIR)"

# The code that other processors run. Needs QEMU's qemu-aarch64.
test-portable: need-go
	GOEXPERIMENT=nosimd GODEBUG=cpu.avx2=off go test ./topo/... ./tatee/internal/...
	GOARCH=arm64 go vet ./topo/... ./tatee/... ./cmd/...
	GOARCH=arm64 go test -exec qemu-aarch64 ./topo ./topo/internal/... ./topo/loss ./topo/transport ./tatee/internal/nets

bench: need-go
	go test -p 1 -run '^$$' -bench . -benchmem -cpu 1 ./...
	go test -run '^$$' -bench IndependentFits -benchtime 8x -cpu 1,2 ./tatee

# Needs micromamba or conda, and TATEE_DATA. BENCH_FLAGS=--help lists its options.
bench-rivals: build
	scripts/install-python "$$PWD/.tools/rivals" python=3.10 pytorch-cpu=2.10 gudhi=3.11 scipy pandas numpy
	.tools/rivals/bin/python -B bench/compare.py $(BENCH_FLAGS)

# The studies of docs/accuracy.md.
CASES := .tools/cases
SUITES := $(CASES)/ihdp $(CASES)/ihdp-noisy $(CASES)/acic2016

$(CASES)/written: | need-go
	go run ./bench/export $(CASES)/source
	scripts/install-python "$$PWD/.tools/pandas" pandas
	.tools/pandas/bin/python -B bench/cases.py $(CASES)/source $(CASES)
	touch $@

accuracy: need-go $(CASES)/written
	go run ./bench/accuracy $(SUITES)

# The same beside grf, which needs micromamba or conda.
accuracy-grf: build
	scripts/install-python "$$PWD/.tools/r" r-base r-grf=2.6.1
	.tools/r/bin/Rscript bench/field.R $(CASES) 7001 12 field-weak
	.tools/r/bin/Rscript bench/field.R $(CASES) 7001 3 field-strong
	.tools/r/bin/Rscript bench/field.R $(CASES) 7001 3 field-binary
	go run ./bench/accuracy $(CASES)/field-*
	.tools/r/bin/Rscript bench/heldout.R
	.tools/r/bin/Rscript bench/kinds.R

ablation: need-go $(CASES)/written
	bench/ablation.sh $(SUITES)

# The studies of docs/inference.md, decisions.md and studies.md. COVERAGE_FLAGS='-study-seed 3' draws other data sets.
coverage: need-go
	go test -v -timeout 0 -run 'Test(Coverage|Groups|Kinds)Study' ./tatee -study 300 $(COVERAGE_FLAGS)
	go test -v -timeout 0 -run TestRuleStudy ./tatee/policy -study 300

# The papers' figures and tables, written into the store. PROFILE is quick, standard or paper.
PROFILE := standard
STORE := notebooks/reproduction-store

reproduce: build
	bin/tatee reproduce --profile $(PROFILE) --store '$(STORE)'

# Adds the store's trials of the standard profile to those that are shipped; see CONTRIBUTING.md.
ship: need-go
	go test ./tatee/experiments -run TestShippedTrialsAreOf -ship "$$(cd '$(STORE)' && pwd)"

# Replaces the outputs stored in the notebooks.
notebooks: kernel reproduce
	TATEE_PROFILE=$(PROFILE) TATEE_STORE="$$(cd '$(STORE)' && pwd)" $(EXECUTE) --inplace $(NOTEBOOKS)

lint: need-go $(LINT_DIR)/golangci-lint
	go vet ./...
	$(LINT_DIR)/golangci-lint run ./...
	scripts/install-python "$$PWD/.tools/ruff" ruff
	.tools/ruff/bin/ruff check --no-cache bench python
	scripts/install-python "$$PWD/.tools/mypy" mypy pandas-stubs polars numpy
	cd python && ../.tools/mypy/bin/mypy --cache-dir ../.tools/mypy/cache src ../bench/package.py

$(LINT_DIR)/golangci-lint: | need-go
	GOBIN="$$PWD/$(LINT_DIR)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

clean:
	rm -rf bin dist .tools

need-go:
	@go version >/dev/null || { echo 'TATEE needs Go 1.21 or later on PATH (https://go.dev/dl/),' \
		'and the network until that has fetched $(GOTOOLCHAIN).' >&2; exit 1; }

need-cc: need-go
	@command -v $$(go env CC) >/dev/null || { echo "This target needs a C compiler, and $$(go env CC) is not on PATH." \
		'Install gcc or clang, or name one in CC.' >&2; exit 1; }

need-git:
	@git ls-files --error-unmatch go.mod >/dev/null || { echo 'This target needs git on PATH, and a clone of TATEE.' >&2; exit 1; }
