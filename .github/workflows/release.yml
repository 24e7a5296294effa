# Push a tag such as v0.2.0, and its release gets every download, with a card table made that day.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:bookworm  # .ci/run is written for it, and the installer for its NSIS
    timeout-minutes: 60
    steps:
      - name: Install the programs
        run: |
          apt-get update -q
          apt-get install -qy --no-install-recommends bzip2 ca-certificates curl git jq nsis python3 python3-venv
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      - name: Set up .venv as the tests will have it  # with lxml, openpyxl writes other bytes
        run: python3 run.py lint

      - name: Check that the tag names this version
        run: test "$(python3 run.py --version)" = "xlhyper ${GITHUB_REF_NAME#v}"

      - name: Remake the card table from Scryfall
        run: |
          fetch() { curl --fail --silent --show-error --location --user-agent "xlhyper/${GITHUB_REF_NAME#v}" "$@"; }
          address=$(fetch --header "Accept: application/json" https://api.scryfall.com/bulk-data |
            jq --exit-status --raw-output '.data[] | select(.type == "oracle_cards") | .jsonl_download_uri')
          fetch --output "$RUNNER_TEMP/cards.jsonl.gz" "$address"
          .venv/bin/python -m tools.card_table "$RUNNER_TEMP/cards.jsonl.gz"
          .venv/bin/python -m tools.rebuild

      - name: Run the tests
        run: .ci/run

      - name: Build the downloads
        run: python3 run.py release
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: dist/
          if-no-files-found: error

  try-the-installer:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - name: Install, which ends with the self-check
        shell: pwsh
        run: exit (Start-Process .\xlhyper-setup.exe -ArgumentList /S -Wait -PassThru).ExitCode

  publish:
    needs: try-the-installer
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
          path: dist
      - name: Attach the downloads to the release
        run: |
          # A release that was drafted by hand keeps its own words.
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --title "xlhyper ${GITHUB_REF_NAME#v}" \
              --notes "The README says which file to download, and CHANGELOG.md what has changed."
          fi
