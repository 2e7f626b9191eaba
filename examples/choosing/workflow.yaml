# For .github/workflows/ of a project that keeps its truth and its accepted predictions in quality/,
# beside a copy of the script `gate`, and Remblai's source as the submodule tools/remblai.
name: quality
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    env:
      REMBLAI: tools/remblai/remblai
    steps:
      - uses: actions/checkout@v4
        with: {submodules: true}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17, cache: maven}
      # Or whatever else makes your predictions.
      - run: $REMBLAI extract --task quality/task.yaml --model none --out new.jsonl quality/pages
      - run: quality/gate quality/task.yaml quality/truth.jsonl quality/accepted.jsonl new.jsonl
