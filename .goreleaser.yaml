version: 2
project_name: onepart

builds:
  - main: ./cmd/onepart
    env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    files: [README.md, "LICENSE*", docs]

checksum:
  name_template: checksums.txt

release:
  draft: true
