name: Assay
description: Gates a pipeline on a pinned spec, a suite or an API's grade, with a JUnit report and a job summary.
branding:
  icon: check-circle
  color: green

inputs:
  suite:
    description: A pinned spec or a suite to run. Without one, the target or the document is graded.
  target:
    description: The API's address. A suite's own baseUrl is used unless this is given.
  document:
    description: An OpenAPI document. It is scored alone, or is the target's contract if there is a target.
  expect-digest:
    description: The suite's pin. An empty one, as from an unset variable, fails the job.
    default: unpinned
  environment:
    description: One of the suite's environments.
  iteration-data:
    description: A CSV or a JSON list; the suite runs once for each row.
  min-grade:
    description: Fails below this letter.
  min-score:
    description: Fails below this score.
  baseline:
    description: An earlier JSON report of a grade; fails only on findings that it lacks.
  args:
    description: Further arguments, one to a line, as in --concurrency=8.
  report-dir:
    description: Where junit.xml, report.json and summary.md are written.
    default: assay-reports

outputs:
  exit-code:
    description: 0 passed, 1 failed, 2 bad input, 3 could not tell.
    value: ${{ steps.run.outputs.exit-code }}
  junit:
    description: The path of the JUnit report.
    value: ${{ steps.run.outputs.junit }}
  json:
    description: The path of the JSON report.
    value: ${{ steps.run.outputs.json }}

runs:
  using: composite
  steps:
    - name: Build Assay
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        node scripts/build.mjs --cli
    - name: Run Assay
      id: run
      shell: bash
      # Inputs reach the script as data, and never as part of a shell line.
      env:
        ASSAY_ACTION_INPUTS: ${{ toJSON(inputs) }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
