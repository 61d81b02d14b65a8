# Each target does its own set-up. What it installs goes under .tools; see environment.md.
include scripts/go.env

LINT_VERSION := v2.15.0
LINT_DIR := .tools/golangci-lint-$(LINT_VERSION)
NOTEBOOKS := notebooks/*.ipynb
EXECUTE := scripts/jupyter nbconvert --to notebook --execute \
	--ExecutePreprocessor.timeout=900 --ExecutePreprocessor.record_timing=False

.PHONY: build build-xla demo lab kernel test test-go test-notebooks notebooks lint clean need-go

build: need-go
	go build -o bin/tatee ./cmd/tatee

# The XLA backend needs cgo, and so a C compiler.
build-xla: need-go
	CGO_ENABLED=1 go build -tags xla -o bin/tatee ./cmd/tatee

demo: build
	bin/tatee demo

# LAB_FLAGS adds JupyterLab options, as in: make lab LAB_FLAGS='--no-browser --port 9000'
lab: kernel
	scripts/jupyter lab --ip 127.0.0.1 --allow-root --ServerApp.root_dir notebooks \
		--MappingKernelManager.default_kernel_name tatee \
		--LabApp.extension_manager readonly $(LAB_FLAGS)

# Compiling the packages now saves the first cell a minute.
kernel: need-go
	go build -o .tools/bin/ tool
	go build ./...

test: test-go test-notebooks

test-go test-notebooks: export TATEE_OFFLINE := 1

test-go: need-go
	go test ./...

test-notebooks: kernel
	$(EXECUTE) --output-dir .tools/executed $(NOTEBOOKS)

# Replaces the outputs stored in the notebooks.
notebooks: kernel
	$(EXECUTE) --inplace $(NOTEBOOKS)

lint: need-go $(LINT_DIR)/golangci-lint
	go vet ./...
	$(LINT_DIR)/golangci-lint run ./...

$(LINT_DIR)/golangci-lint: | need-go
	GOBIN="$$PWD/$(LINT_DIR)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

clean:
	rm -rf bin .tools

need-go:
	@go version >/dev/null || { echo 'TATEE needs Go 1.21 or later on PATH: https://go.dev/dl/' >&2; exit 1; }
