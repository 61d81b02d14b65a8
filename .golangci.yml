version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - revive
    - unconvert
  settings:
    # Imports point one way: cmd, notebooks -> kernel -> plotting -> tatee -> topo.
    depguard:
      rules:
        gomlx:
          files: ["${base-path}/topo/**", "!${base-path}/topo/op/**"]
          deny:
            - pkg: github.com/gomlx
              desc: topo works on plain slices; only topo/op knows GoMLX
            - pkg: github.com/tatee-go/tatee/topo/op
              desc: topo/op would bring GoMLX with it
        topo:
          files: ["${base-path}/topo/**", "!${base-path}/topo/bench_test.go"] # which reads CSV clouds
          deny:
            - pkg: github.com/tatee-go/tatee/tatee
              desc: tatee imports topo, not the reverse
        library:
          files: ["${base-path}/topo/**", "${base-path}/tatee/**"]
          deny:
            - pkg: gonum.org/v1/plot
              desc: a program that imports only tatee or topo links no plotting code
            - pkg: github.com/tatee-go/tatee/plotting
              desc: plotting imports tatee and topo, not the reverse
        core:
          files: ["${base-path}/tatee/*.go", "${base-path}/tatee/internal/**", "${base-path}/tatee/table/**", "${base-path}/tatee/datasets/**", "${base-path}/tatee/metrics/**"]
          deny:
            - pkg: github.com/tatee-go/tatee/tatee/sweep
              desc: sweep imports the estimators, not the reverse
            - pkg: github.com/tatee-go/tatee/tatee/experiments
              desc: experiments imports the estimators, not the reverse
        numbers:
          files:
            - "${base-path}/tatee/internal/design/**"
            - "${base-path}/tatee/internal/encode/**"
            - "${base-path}/tatee/internal/infer/**"
            - "${base-path}/tatee/internal/matrix/**"
            - "${base-path}/tatee/internal/rules/**"
            - "${base-path}/tatee/internal/traits/**"
            - "${base-path}/tatee/internal/trees/**"
            - "${base-path}/tatee/internal/wire/**"
          deny:
            - pkg: github.com/gomlx
              desc: the encoding, the trees and the questions work on plain slices
            - pkg: github.com/tatee-go/tatee/tatee/internal/nets
              desc: it would bring GoMLX with it
            - pkg: github.com/tatee-go/tatee/tatee/internal/learn
              desc: it would bring GoMLX with it
        report:
          files: ["${base-path}/plotting/report/**", "${base-path}/plotting/wording/**"]
          deny:
            - pkg: github.com/tatee-go/tatee/tatee/experiments
              desc: a report is of one fit, and knows nothing of the papers
        plumbing:
          files: ["${base-path}/internal/**", "!${base-path}/internal/settings/**", "!$test"]
          deny:
            - pkg: github.com/tatee-go/tatee/tatee
              desc: any package may import these, so they import only each other
            - pkg: github.com/tatee-go/tatee/topo
              desc: any package may import these, so they import only each other
        notebook:
          files: ["${base-path}/topo/**", "${base-path}/tatee/**", "${base-path}/plotting/**"]
          deny:
            - pkg: github.com/janpfeifer/gonb
              desc: only kernel knows GoNB
            - pkg: github.com/tatee-go/tatee/kernel
              desc: kernel imports the other packages, not the reverse
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/tatee-go/tatee

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
