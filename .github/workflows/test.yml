name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    name: Typesense ${{ matrix.typesense }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        typesense: ["26.0", "27.1", "28.0", "29.0", "30.2"]

    # Debian with git, curl and a C compiler, so that the functions of .ci/run work as they do there.
    container:
      image: buildpack-deps:bookworm
      options: --init

    services:
      typesense:
        image: typesense/typesense:${{ matrix.typesense }}
        env:
          # Typesense does not make its data folder, and the image has no /data.
          TYPESENSE_DATA_DIR: /tmp
          TYPESENSE_API_KEY: tests-only
      postgres:
        image: postgres:17
        env:
          POSTGRES_PASSWORD: tests-only
        options: >-
          --health-cmd "pg_isready --host 127.0.0.1 --username postgres"
          --health-interval 2s
          --health-retries 30

    env:
      ONEPART_TEST_TYPESENSE_URL: http://typesense:8108
      ONEPART_TEST_TYPESENSE_KEY: tests-only
      ONEPART_TEST_POSTGRES_URL: postgres://postgres:tests-only@postgres:5432/postgres

    defaults:
      run:
        shell: bash

    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod

      # Typesense's image has no curl for a health check of its own.
      - name: Wait for Typesense
        run: curl --fail --silent --show-error --retry 60 --retry-delay 1 --retry-all-errors "$ONEPART_TEST_TYPESENSE_URL/health"

      # The tests start PgBouncers in front of the service, and servers of their own to fail over.
      # Chromium is for the pages' tests, which only here run on Typesense.
      - name: Test
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          source .ci/run
          set_up
          install_packages postgresql pgbouncer chromium
          export_server_programs
          run_tests 'ONEPART_TEST_|no browser'
